-- who works the controls. rivals obey the same rules as you.

-- in grid order. skill is a share of the player's top speed.
entrants={
	{name="blaze",paint=split"10,9,7",skill=.965,lane=-.5},
	{name="comet",paint=split"12,13,7",skill=.945,lane=.6},
	{name="ghost",paint=split"7,13,7",skill=.915,lane=-1},
	{name="viper",paint=split"11,3,7",skill=.885,lane=1.1},
	{name="dusty",paint=split"9,4,10",skill=.85,lane=-.2},
	{name="you",paint=split"8,2,7",skill=1,lane=0}
}

---@return number steer,integer pedal
function player_controls()
	local steer=tonum(btn(➡️))-tonum(btn(⬅️))
	if btn(⬇️) or btn(❎) then return steer,-1 end
	return steer,tonum(btn(⬆️) or btn(🅾️))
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

---@param car Car
---@return number steer,integer pedal
function computer_controls(car)
	local curve=slice_at(car.z+5).curve
	local steer=pull_on(car)/steering
		+(racing_line(car,curve)-car.x)*.8
	-- the most speed at which the tyres hold, plus some for spare road.
	local room=mid(0,car.x*sgn(curve)+2.2,3)
	local safe=sqrt(steering/corner_pull/max(abs(curve),.01))
		*(car.top_speed/full_speed+room*.04)
	return mid(-1,steer,1),
		car.speed>safe+.02 and -1 or tonum(car.speed<safe)
end
