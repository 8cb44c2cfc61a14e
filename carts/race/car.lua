-- how a car moves, in steps of 1/60 second.

corner_pull=15
grass_speed=.12
car_width,car_length=1.35,.7

-- how fast a bend throws a car to its outside. a boost adds nothing.
---@param car Car
---@return number
function pull_on(car)
	local speed=min(car.speed,car.top_speed)
	return slice_at(car.z).curve*corner_pull*speed*speed
end

---@param car Car
---@param pedal -1|0|1 brake, coast or throttle
function work_pedals(car,pedal)
	local model=models[car.model]
	-- a slipstream raises the limit.
	local limit=car.top_speed*(car.ahead and 1.05 or 1)
	car.braking=pedal<0
	if car.boost>0 and pedal>=0 then
		car.speed=lerp(car.speed,limit*1.3,.06)
	elseif pedal>0 then
		car.speed=lerp(car.speed,limit,car.speed>limit and .03 or model.power)
	elseif car.speed>0 then
		car.speed=max(car.speed-(car.braking and .005 or .001))
	else
		car.speed=min(car.speed+.002)
	end
	if car.on_grass and car.speed>grass_speed then
		car.speed=lerp(car.speed,grass_speed,model.drag)
	end
	car.boost=max(car.boost-1)
end

-- moves a car by one step.
---@param car Car
---@param steer number from -1 to 1
---@param pedal -1|0|1
---@param hopping? boolean
function drive(car,steer,pedal,hopping)
	car.on_grass=abs(car.x)>road_width+.1 and not slice_at(car.z).tunnel
	work_pedals(car,pedal)
	work_drift(car,steer,hopping)
	if is_sliding(car) then steer=car.drift*drift_lock+steer*drift_range end
	car.steer=lerp(car.steer,steer,.2)
	car.yaw=lerp(car.yaw,car.steer*.6+car.drift,.3)
	local pull,grip=pull_on(car),models[car.model].grip
	car.skidding=abs(pull)>grip and pull*car.steer>0
		or car.braking and car.speed>.25
	-- tyres that grip scrub off speed, which a drift keeps.
	if car.drift==0 then car.speed-=abs(pull)*.005 end
	car.x+=car.steer*grip*mid(0,car.speed*7,1)-pull+car.shove
	car.x=mid(-9,car.x,9)
	car.shove*=.9
	local from=car.z
	advance(car,car.speed)
	hit_roadside(car,from)
end
