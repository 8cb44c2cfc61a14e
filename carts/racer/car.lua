-- how a car moves. speeds are in slices to a step of 1/60 second.

full_speed=.4
steering=.085 -- units a step at full lock
corner_pull=15
grass_speed=.13
car_width,car_length=1.35,.7

-- how fast a bend throws a car to its outside.
---@param car Car
---@return number
function pull_on(car)
	return slice_at(car.z).curve*corner_pull*car.speed*car.speed
end

---@param car Car
---@param pedal -1|0|1 brake, coast or throttle
function work_pedals(car,pedal)
	-- a slipstream raises the limit.
	local limit=car.top_speed*(car.ahead and 1.12 or 1.05)
	car.braking=pedal<0
	if pedal>0 then
		car.speed+=(limit-car.speed)*.008
	elseif car.speed>0 then
		car.speed=max(car.speed-(car.braking and .004 or .0008))
	else
		car.speed=min(car.speed+.002)
	end
	if car.on_grass and car.speed>grass_speed then
		car.speed-=(car.speed-grass_speed)*.05
	end
end

-- moves a car by one step.
---@param car Car
---@param steer number from -1 to 1
---@param pedal -1|0|1
function drive(car,steer,pedal)
	car.on_grass=abs(car.x)>road_width+.1 and not slice_at(car.z).tunnel
	work_pedals(car,pedal)
	local pull=pull_on(car)
	car.steer+=(steer-car.steer)*.2
	car.skidding=abs(pull)>steering*.9 and pull*car.steer>0
		or car.braking and car.speed>.25
	car.x+=car.steer*steering*mid(0,car.speed*7,1)-pull+car.shove
	car.x=mid(-9,car.x,9)
	car.shove*=.9
	car.hop=car.on_grass and car.z*2\1%2*.04 or 0
	local from=car.z
	car.z+=car.speed
	hit_roadside(car,from)
end
