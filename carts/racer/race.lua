-- the rules: grid, laps and places.

lap_count=3

---@param chosen Track
function load_track(chosen)
	track=chosen
	if theme~=track.theme then
		set_theme(track.theme)
		music(theme.tune)
	end
	build_track(track.road)
	open_record()
	line_up()
end

-- sets cars, leader first, and player, who starts at the back.
function line_up()
	cars,puffs,clock={},{},0
	for i,entrant in ipairs(entrants) do
		player=add(cars,{
			name=entrant.name,paint=entrant.paint,lane=entrant.lane,
			top_speed=entrant.skill*full_speed,
			x=i%2*-2.4+1.2,z=-i*1.5,
			speed=0,steer=0,shove=0,hop=0,laps={},time=0,best=5999})
	end
	follow_player()
end

function follow_player()
	follow(player.z,player.x*.8)
end

---@param car Car
---@return boolean
function has_finished(car)
	return #car.laps>=lap_count
end

---@param car Car
function count_lap(car)
	if car.z<lap_length then return end
	car.z-=lap_length
	if not has_finished(car) then
		add(car.laps,clock-car.time)
		car.best,car.time=min(car.best,clock-car.time),clock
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
---@param controls function works the player's car
function step_race(controls)
	clock=min(clock+1/60,5999)
	for car in all(cars) do
		drive(car,(car==player and controls or computer_controls)(car))
		count_lap(car)
		hit_cars(car)
	end
	rank_cars()
	follow_player()
	update_effects()
end
