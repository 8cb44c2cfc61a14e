-- a hop into a drift, which charges a boost.

hop_steps=14
-- a drift turns by its lock, and steering adds or takes its range.
drift_lock,drift_range=1.05,.9
charge_per_level=36
boost_steps=split"24,44,70" -- for each level

---@param car Car
---@return integer level from 0 to 3
function charge_level(car)
	return min(car.charge\charge_per_level,3)
end

-- a drift bites when the hop lands.
---@param car Car
---@return boolean
function is_sliding(car)
	return car.drift~=0 and car.air==0
end

---@param car Car
---@param steps? number
function give_boost(car,steps)
	if steps then
		car.boost=max(car.boost,steps*models[car.model].turbo)
		play_for(car,boost_sfx)
	end
end

-- only a bend charges it, so weaving down a straight earns nothing.
---@param car Car
function charge_drift(car)
	local level=charge_level(car)
	car.charge+=mid(0,slice_at(car.z).curve*car.drift*26,1.5)
	if charge_level(car)>level then play_for(car,charge_sfx,level*8,4) end
end

---@param car Car
---@param steer number
---@param hopping? boolean
function work_drift(car,steer,hopping)
	if hopping and not car.hopping and car.air==0 then
		car.air=hop_steps
		play_for(car,hop_sfx)
	end
	car.hopping,car.air=hopping,max(car.air-1)
	local spoilt=car.on_grass or car.speed<.16
	if spoilt or not hopping then
		if not spoilt then give_boost(car,boost_steps[charge_level(car)]) end
		car.drift,car.charge=0,0
	elseif car.drift~=0 then
		charge_drift(car)
	elseif abs(steer)>.5 then
		car.drift=sgn(steer)
	end
end
