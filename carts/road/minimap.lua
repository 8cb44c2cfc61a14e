-- the track from above. a road need not meet itself, so the plan is
-- bent until it does.

plan_step=4 -- slices between points

-- bends a path evenly, so that it turns this many times in all.
---@param headings number[] in turns; the last is the first again
---@param turns integer
---@return number[]
function close_angle(headings,turns)
	local steps,closed=#headings-1,{}
	local excess=headings[#headings]-headings[1]-turns
	for i=0,steps do
		add(closed,headings[i+1]-excess*(i/steps))
	end
	return closed
end

-- where a path of unit steps ends.
---@param headings number[]
---@return number x,number y
function path_gap(headings)
	local x,y=0,0
	for i=2,#headings do
		x+=cos(headings[i])
		y-=sin(headings[i])
	end
	return x,y
end

-- the loop or figure of eight that ends nearest to its own start.
---@param headings number[]
---@return number[] headings
function best_closure(headings)
	local best,least=nil,32767
	for turns=-1,1 do
		local closed=close_angle(headings,turns)
		local x,y=path_gap(closed)
		if abs(x)+abs(y)<least then
			best,least=closed,abs(x)+abs(y)
		end
	end
	return best
end

-- sets plan: points within -1..1.
function plan_minimap()
	local headings={-.25}
	for z=0,lap_length-1,plan_step do
		add(headings,headings[#headings]+slices[z].curve*plan_step/6.283)
	end
	headings=best_closure(headings)
	local steps,gap_x,gap_y=#headings-1,path_gap(headings)
	local x,y,left,top,right,bottom=0,0,0,0,0,0
	plan={}
	for i=1,steps do
		add(plan,{x=x,y=y})
		x+=cos(headings[i+1])-gap_x/steps
		y-=sin(headings[i+1])+gap_y/steps
		left,right=min(left,x),max(right,x)
		top,bottom=min(top,y),max(bottom,y)
	end
	local radius=max(right-left,bottom-top)/2
	for point in all(plan) do
		point.x=(point.x-(left+right)/2)/radius
		point.y=(point.y-(top+bottom)/2)/radius
	end
end

---@param map Minimap
---@param z number
---@return number x,number y
function minimap_spot(map,z)
	local point=plan[z\plan_step%#plan+1]
	return map[1]+point.x*map[3],map[2]+point.y*map[3]
end

---@param map Minimap
---@param z number
---@param colour integer
---@param size number
function mark_minimap(map,z,colour,size)
	local x,y=minimap_spot(map,z)
	rectfill(x-size,y-size,x+size,y+size,0)
	size-=1
	rectfill(x-size,y-size,x+size,y+size,colour)
end

---@param map Minimap
function draw_minimap(map)
	for shadow=1,0,-1 do
		color(7-shadow*7)
		line()
		for z=0,lap_length+15,16 do
			local x,y=minimap_spot(map,min(z,lap_length))
			line(x+shadow,y+shadow)
		end
	end
	mark_minimap(map,0,7,2)
end
