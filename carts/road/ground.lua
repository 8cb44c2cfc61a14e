-- the road and the land beside it, one screen row at a time.

-- the texture is the map's top left 4x4 tiles, repeated. its colours
-- become the theme's.
poke(0x5f38,4,4)

-- draws the texture's row v, with tiles of a size and one starting at
-- x.
---@param left number
---@param right number
---@param y number
---@param x number
---@param v number
---@param size number
function texture_row(left,right,y,x,v,size)
	left=left<0 and 0 or left\1
	if left<=right then
		tline(left,y,right,y,(left-x)/size,v,1/size,0)
	end
end

---@param x number
---@param y number
---@param scale number
---@param z number
function draw_start_line(x,y,scale,z)
	local square=road_width*scale/5
	for i=-5,4 do
		rectfill(x+i*square,y,x+(i+1)*square,y,(i+z*3)\1%2*7)
	end
end

---@param near Edge
---@param far Edge
---@param window Window
function draw_ground(near,far,window)
	local top,rows=far.screen_y,near.screen_y-far.screen_y
	local striped,tunnel=near.index%4<2,near.slice.tunnel
	local kerb_colour=near.index%2==0 and 7 or theme.kerb
	local far_x,far_scale=far.screen_x,far.scale
	local shift,growth=near.screen_x-far_x,near.scale-far_scale
	for y=max(ceil(top)),min(ceil(near.screen_y),window[4])-1 do
		local along=(y-top)/rows
		local x,scale=far_x+shift*along,far_scale+growth*along
		local z=eye_z+focal_length/scale
		local kerb,road=kerb_width*scale,road_width*scale
		if tunnel then
			rectfill(x-tunnel_width*scale,y,x+tunnel_width*scale,y,13)
		elseif scale<5 or abs(z%2-1)<.45 then
			-- a texture is slow, and far off it would only shimmer.
			rectfill(0,y,127,y,1+z%4\2)
		else
			texture_row(0,x-kerb,y,x,z,scale)
			texture_row(x+kerb,127,y,x,z,scale)
		end
		rectfill(x-kerb,y,x+kerb,y,kerb_colour)
		rectfill(x-road,y,x+road,y,5)
		if near.index==0 then
			draw_start_line(x,y,scale,z)
		elseif striped and scale>2.5 then
			local lane,paint=road/3,scale/16
			rectfill(x-lane-paint,y,x-lane+paint,y,6)
			rectfill(x+lane-paint,y,x+lane+paint,y,6)
		end
	end
end
