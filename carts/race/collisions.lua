-- what happens when a car hits something.

---@param car Car
---@param effect integer
---@param steps integer
function jolt(car,effect,steps)
	car.shake=steps
	play_for(car,effect)
end

-- throws a car back, and towards the road so that it never sticks.
---@param car Car
---@param from number
function crash(car,from)
	jolt(car,crash_sfx,20)
	car.boost=0
	car.z,car.speed,car.shove=from,-.03-car.speed/8,-sgn(car.x)*.16
end

---@param car Car
---@param from number its z a step ago
function hit_roadside(car,from)
	local slice=slice_at(car.z)
	local entering=car.z\1>from\1
	local overlap=abs(car.x)+car_width/2-tunnel_width
	-- walls last until the eye is clear of them too.
	if overlap>0 and (slice.tunnel or slice_at(car.z-2).tunnel) then
		if entering and overlap>.5 then return crash(car,from) end
		car.x-=sgn(car.x)*min(overlap,.3)
		car.shove=-sgn(car.x)*.08
		car.speed*=.8
		car.charge=0
		jolt(car,bump_sfx,4)
	elseif entering then
		for prop in all(slice.props) do
			if touches(car,prop) then return crash(car,from) end
		end
	end
end

---@param car Car
---@param prop Prop
---@return boolean
function touches(car,prop)
	local girth=prop.kind.girth
	-- a gantry is hit by its legs.
	local gap=girth and abs(car.x-prop.x)-girth or abs(abs(car.x)-4.8)-.2
	return gap<car_width/2
end

-- also notes who is in whose way.
---@param car Car
function hit_cars(car)
	local nearest=9
	car.ahead=nil
	for other in all(cars) do
		local gap,aside=(other.z-car.z)%lap_length,other.x-car.x
		if other~=car and gap<nearest and abs(aside)<car_width+.3 then
			car.ahead,nearest=other,gap
			if gap<car_length and abs(aside)<car_width then
				bump(car,other,sgn(aside))
			end
		end
	end
end

---@param behind Car
---@param front Car
---@param side number
function bump(behind,front,side)
	behind.shove,front.shove=-side*.05,side*.05
	if behind.speed>front.speed then
		behind.speed,front.speed=front.speed*.94,lerp(front.speed,behind.speed,.3)
	end
	jolt(behind,bump_sfx,4)
	jolt(front,bump_sfx,4)
end
