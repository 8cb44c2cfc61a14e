-- the sky, and two ridges that slide behind the road.

-- ridges are painted once, on a spare sheet in upper memory.
ridge_sheet=0x80

---@param ridge Ridge
---@param x number
function paint_peak(ridge,x)
	local summit=flr(32-ridge.height*(.4+rnd(.6)))
	local half=ridge.top*(.5+rnd())
	local left,right,crease=x-half,x+half,x
	for y=summit,31 do
		rectfill(left,y,right,y,ridge.dark)
		rectfill(left,y,crease,y,ridge.light)
		-- snow tapers down the crease.
		local snow=min((17-y+rnd(3))/7,1)
		if ridge.snowy and snow>0 then
			rectfill(crease,y,lerp(crease,right,snow),y,6)
			rectfill(crease,y,lerp(crease,left,snow),y,7)
		end
		if ridge.windows and y%2==0 and y>summit then
			pset(left+1+rnd(half)\1*2,y,ridge.windows)
		end
		left-=rnd(ridge.spread*2)
		right+=rnd(ridge.spread*2)
		crease=mid(left,crease+rnd(3)-1.6,right)
	end
end

-- each ridge is 256 pixels long, kept as two strips of 128x32. the
-- first and last passes wrap the peaks that cross its ends.
---@param chosen Theme
function set_theme(chosen)
	theme=chosen
	poke(0x5f55,ridge_sheet)
	cls()
	for layer,ridge in ipairs{theme.far,theme.near} do
		for pass=-1,2 do
			camera(pass*128,64-layer*64-pass%2*32)
			srand(layer)
			for i=1,ridge.count do
				paint_peak(ridge,(i-rnd())*256/ridge.count)
			end
		end
	end
	camera()
	poke(0x5f55,0x60)
end

-- bands of colour, dithered into each other.
function draw_sky()
	local sky=theme.sky
	cls(sky[1])
	for band=0,11 do
		local y=horizon-58+band*4
		fillp(dither[band%4*4+4])
		rectfill(0,y,127,band<11 and y+3 or horizon,
			sky[band\4+1]+sky[band\4+2]*16)
	end
	fillp()
end

function draw_stars()
	for i=1,40 do
		local twinkle=sin(t()*.4+i*.37)
		pset((i*i*7.3-pan/4)%128,horizon-22-i*1.5,
			twinkle>.6 and 7 or twinkle>-.4 and 13 or 15)
	end
end

function draw_clouds()
	for i=0,3 do
		sspr(88,78,40,10,(i*67-pan/4)%256-40,
			horizon-40-i*11%20,40,10,i%2==0)
	end
end

---@param layer integer
---@param height number
---@param shift number
function draw_ridge(layer,height,shift)
	for i=0,1 do
		local strip=layer*2+(shift\128+i)%2
		sspr(0,strip*32+32-height,128,height,
			i*128-flr(shift%128),horizon-height+layer*2)
	end
end

function draw_backdrop()
	draw_sky()
	if theme.starry then draw_stars() end
	if theme.sun then
		local height,radius,colour=unpack(theme.sun)
		circfill((110-pan/4)%256-24,horizon-height,radius,colour)
	else
		draw_clouds()
	end
	rectfill(0,horizon,127,127,theme.fog)
	poke(0x5f54,ridge_sheet)
	draw_ridge(0,theme.far.height,pan/2)
	draw_ridge(1,theme.near.height,pan)
	poke(0x5f54,0)
end
