-- the track from above. a road need not meet itself, so the plan is
-- bent until it does.

plan_points=48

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

-- follows a path of unit arcs, each from one heading to the next.
---@param headings number[]
---@return Point[] ends of the arcs; the last shows the gap to the start
function trace_path(headings)
	local points,x,y={},0,0
	for i=2,#headings do
		local turn=headings[i]-headings[i-1]
		local heading,chord=headings[i]-turn/2,1-turn*turn*1.6
		x+=cos(heading)*chord
		y-=sin(heading)*chord
		points[i-1]={x=x,y=y}
	end
	return points
end

-- the loop or figure of eight that ends nearest to its own start.
---@param headings number[]
---@return Point[]
function best_closure(headings)
	local best,least=nil,32767
	for turns=-1,1 do
		local points=trace_path(close_angle(headings,turns))
		local gap=abs(points[#points].x)+abs(points[#points].y)
		if gap<least then best,least=points,gap end
	end
	return best
end

-- sets plan, whose points lie within -1..1.
function plan_minimap()
	local headings,heading,z={-.25},-.25,0
	for i=1,plan_points do
		while z<lap_length/plan_points*i do
			heading+=slices[z].curve/6.283
			z+=1
		end
		add(headings,heading)
	end
	plan=best_closure(headings)
	local gap,left,top,right,bottom=plan[#plan],0,0,0,0
	for i,point in ipairs(plan) do
		point.x-=i/#plan*gap.x
		point.y-=i/#plan*gap.y
		left,right=min(left,point.x),max(right,point.x)
		top,bottom=min(top,point.y),max(bottom,point.y)
	end
	local radius=max(right-left,bottom-top)/2
	for point in all(plan) do
		point.x=(point.x-(left+right)/2)/radius
		point.y=(point.y-(top+bottom)/2)/radius
	end
end
