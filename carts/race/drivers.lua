-- who works the controls. rivals obey the same rules as you.

---@param car Car
---@return number steer,integer pedal,boolean hopping
function player_controls(car)
	local pad=car.player-1
	return tonum(btn(➡️,pad))-tonum(btn(⬅️,pad)),
		btn(⬇️,pad) and -1 or tonum(btn(⬆️,pad) or btn(🅾️,pad)),
		btn(❎,pad)
end

-- the inside of the coming bend, or a way past the car ahead.
---@param car Car
---@param curve number
---@return number x
function racing_line(car,curve)
	local ahead,x=car.ahead,car.lane+curve*25
	if ahead and ahead.speed<car.speed+.01 then
		local side=abs(ahead.x)>1 and -sgn(ahead.x) or sgn(car.x-ahead.x)
		x=ahead.x+side*1.8
	end
	return mid(-2.3,x,2.3)
end

-- at each new bend, a rival decides whether to drift, and may misjudge it.
---@param car Car
---@param bend -1|0|1
function plan_bend(car,bend)
	if bend~=car.bend then
		car.bend=bend
		car.will_drift=rnd()<car.flair*class.skill
		car.blunder=bend~=0 and rnd(1+class.skill)<car.slips and 60 or 0
	end
	car.blunder=max(car.blunder-1)
end

---@param car Car
---@return number steer,integer pedal,boolean hopping
function computer_controls(car)
	local curve,grip=slice_at(car.z+4).curve,models[car.model].grip
	plan_bend(car,abs(curve)>.016 and sgn(curve) or 0)
	if car.blunder>0 and not car.on_grass then return 0,1,false end
	local steer=pull_on(car)/grip+(racing_line(car,curve)-car.x)*.8
	local hopping=car.will_drift and car.bend~=0
	if car.drift~=0 then
		hopping=car.bend==car.drift or slice_at(car.z+1).curve*car.drift>.016
	elseif hopping then
		steer=car.bend
	end
	if is_sliding(car) then steer=(steer-car.drift*drift_lock)/drift_range end
	-- the most speed at which the tyres hold, plus some for spare road.
	if car.will_drift then grip*=drift_lock+drift_range end
	local room=mid(0,car.x*sgn(curve)+2.2,3)
	local safe=sqrt(grip/corner_pull/max(abs(curve),.01))*(car.nerve+room*.03)
	local speed=min(car.speed,car.top_speed)
	return mid(-1,steer,1),speed>safe+.02 and -1 or tonum(speed<safe),hopping
end
