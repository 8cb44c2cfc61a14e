-- draws the plan of the track, and marks places on it.

---@param map Minimap
---@param z number
---@return number x,number y
function minimap_spot(map,z)
	local along=z/lap_length*#plan-1
	local from,to=plan[along\1%#plan+1],plan[(along\1+1)%#plan+1]
	return map[1]+lerp(from.x,to.x,along%1)*map[3],
		map[2]+lerp(from.y,to.y,along%1)*map[3]
end

---@param map Minimap
---@param z number
---@param colour integer
---@param rim? integer
function mark_minimap(map,z,colour,rim)
	local x,y=minimap_spot(map,z)
	circfill(x,y,2,rim or 0)
	rectfill(x-1,y-1,x+1,y+1,colour)
end

---@param map Minimap
function draw_minimap(map)
	local x,y,radius=unpack(map)
	for shadow=1,0,-1 do
		color(7-shadow*7)
		line()
		for i=0,#plan do
			local point=plan[i%#plan+1]
			line(x+point.x*radius+shadow,y+point.y*radius+shadow)
		end
	end
	-- a chequered flag stands at the start.
	x,y=minimap_spot(map,0)
	rectfill(x,y-6,x+5,y-2,0)
	fillp(0x5a5a)
	rectfill(x+1,y-5,x+4,y-3,7)
	fillp()
	line(x,y-6,x,y,8)
end
