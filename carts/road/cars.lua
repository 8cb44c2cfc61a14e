-- draws cars among the scenery.

car_sheet=0xa0 -- a page of upper memory

-- hands each car in view to the edge that it has just passed.
---@param subject Subject
---@param cars Car[]
function draw_traffic(subject,cars)
	local edges=project_edges(subject)
	for car in all(cars) do
		car.depth=(car.z-eye_z)%lap_length
		local edge=edges[flr(car.depth+eye_z%1)+1]
		if edge and car.depth>1.9 then
			local parked,place=edge.cars or {draw=draw_cars},1
			while parked[place] and parked[place].depth>car.depth do
				place+=1
			end
			add(parked,car,place)
			edge.cars=parked
		end
	end
	draw_world(edges)
end

-- the sheet has a row for each model, of three frames, each turned
-- further to the right. a plainer three serve for the distance.
---@param car Car
---@param x number
---@param y number
---@param scale number
---@param yaw number
function draw_car(car,x,y,scale,yaw)
	local frame=min(abs(yaw)*2+.4,2)\1
	local w,h=(scale*1.6+.5)\1,(scale*.96+.5)\1
	local body,shade,shine=unpack(car.paint)
	pal{[8]=body,[2]=shade,[14]=shine,[15]=car.braking and 10 or 9,[3]=0}
	local sx,sy,sw,sh=frame*40,car.model*24-24,40,24
	if w<16 then sx,sy,sw,sh=frame*16,72,16,10 end
	poke(0x5f54,car_sheet)
	sspr(sx,sy,sw,sh,x-w/2+.5,y-h+1,w,h,yaw<0 and frame>0)
	poke(0x5f54,0)
	pal(0)
end

---@param near Edge
---@param far Edge
function draw_cars(near,far)
	if near.mouth then clip_to(through_tunnel(near.window,near)) end
	for car in all(near.cars) do
		local along,scale=car.z%1,focal_length/car.depth
		local x=lerp(near.x,far.x,along)+car.x
		local y=lerp(near.y,far.y,along)
		-- a car off to one side, or in a bend, shows its flank.
		local yaw=car.yaw+(far.x-near.x-x/car.depth)*.8
		local draw=car.draw or draw_car
		draw(car,64+x*scale,horizon+y*scale,scale,yaw)
	end
	clip_to(near.window)
end
