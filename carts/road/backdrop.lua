-- the sky, and two ridges that slide behind the road.

ridge_sheet=0x80 -- the page of upper memory that they are painted on

-- bands of colour, dithered into each other.
function draw_sky()
	local sky=theme.sky
	rectfill(0,0,127,horizon-58*zoom,sky[1])
	for band=0,11 do
		local y=horizon+(band*4-58)*zoom
		fillp(dither[band%4*4+4])
		rectfill(0,y,127,band<11 and y+4 or horizon,
			sky[band\4+1]+sky[band\4+2]*16)
	end
	fillp()
end

function draw_stars()
	for i=1,40 do
		local twinkle=sin(t()*.4+i*.37)
		pset((i*i*7.3-pan/4)%128,horizon-(22+i*1.5)*zoom,
			twinkle>.6 and 7 or twinkle>-.4 and 13 or 15)
	end
end

function draw_clouds()
	for i=0,3 do
		sspr(88,78,40,10,(i*67-pan/4)%256-40,
			horizon-(40+i*11%20)*zoom,40,10,i%2==0)
	end
end

---@param layer integer
---@param height number
---@param shift number
---@param foot number
function draw_ridge(layer,height,shift,foot)
	local shown=ceil(height*zoom)
	for i=0,1 do
		sspr(0,(layer*2+(shift\128+i)%2)*32+32-height,128,height,
			i*128-shift%128\1,foot-shown,128,shown)
	end
end

-- where the road falls away, rows of hills fill the view below the ridges.
function draw_lowlands()
	local near=theme.near
	for row=1,8 do
		local foot=horizon+(row*7+3)*zoom
		if foot>skyline+5 then break end
		local colour=theme.lowlands[row%2+1]
		pal{[near.light]=colour,[near.dark]=colour}
		draw_ridge(1,near.height,pan+row*77,foot)
		rectfill(0,foot,127,foot+7,colour)
	end
	pal(0)
end

function draw_backdrop()
	draw_sky()
	if theme.starry then draw_stars() end
	if theme.sun then
		local height,radius,colour=unpack(theme.sun)
		circfill((110-pan/4)%256-24,horizon-height*zoom,radius*zoom,colour)
	else
		draw_clouds()
	end
	rectfill(0,horizon,127,127,theme.fog)
	poke(0x5f54,ridge_sheet)
	draw_ridge(0,theme.far.height,pan/2,horizon)
	draw_ridge(1,theme.near.height,pan,horizon+2)
	draw_lowlands()
	poke(0x5f54,0)
end
