-- the rules: grid, laps and places.

lap_count=3

-- sets cars, leader first, and players. player is the first of those.
function line_up()
	cars,players,clock={},{},0
	for i,entrant in ipairs(game.entrants) do
		local car=add(cars,{entrant=entrant,place=i,laps={},trail={},draw=draw_racer})
		for key in all(split"speed,steer,yaw,pan,shove,shake,air,drift,charge,boost,time,steps") do
			car[key]=0
		end
		for key,value in pairs(entrant) do car[key]=value end
		car.x,car.z=i%2*-2.4+1.2,(#game.entrants-i-6)*1.5
		set_pace(car)
		if car.player then players[car.player]=car end
	end
	player=players[1]
end

-- a rival's form changes with each lap, and it eases off when far ahead.
---@param car Car
function set_pace(car)
	car.top_speed=class.speed*models[car.model].speed
	if not car.player then
		local lead=clock>0 and progress(car)-progress(player) or 0
		car.top_speed*=class.rival_pace+rnd(.04)-.02-mid(0,lead,class.mercy)
	end
end

---@param car Car
---@return number laps
function progress(car)
	return #car.laps+car.z/lap_length
end

---@param car Car
---@return boolean
function has_finished(car)
	return #car.laps>=lap_count
end

---@param seconds number
---@return boolean? is_record
function offer_record(seconds)
	if best_lap and seconds>=best_lap then return end
	best_lap=seconds
	dset(record_index,seconds)
	dset(record_index+1,checksum)
	return true
end

---@param car Car
function count_lap(car)
	if car.z<lap_length then return end
	car.z-=lap_length
	if has_finished(car) then return end
	local seconds=add(car.laps,clock-car.time)
	car.best,car.time=min(car.best or seconds,seconds),clock
	set_pace(car)
	if car.player then
		car.set_record=offer_record(seconds)
		offer_ghost(car,seconds)
		play_for(car,lap_sfx)
	end
end

---@param car Car
---@param other Car
---@return boolean
function leads(car,other)
	if #car.laps~=#other.laps then return #car.laps>#other.laps end
	return not has_finished(car) and car.z>other.z
end

-- one pass a step is enough to keep the cars in order.
function rank_cars()
	for i=#cars,2,-1 do
		if leads(cars[i],cars[i-1]) then
			cars[i],cars[i-1]=cars[i-1],cars[i]
		end
	end
	for place,car in ipairs(cars) do car.place=place end
end

-- one fixed step of 1/60 second.
function step_race()
	clock=min(clock+1/60,5999)
	for car in all(cars) do
		local is_driven=car.player and not has_finished(car)
		drive(car,(is_driven and player_controls or computer_controls)(car))
		car.shake=max(car.shake-1)
		count_lap(car)
		hit_cars(car)
		if is_driven then record_trail(car) end
	end
	rank_cars()
end
