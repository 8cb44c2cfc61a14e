-- what is shown over the race.

places=split"1st,2nd,3rd,4th,5th,6th"
race_map={16,111,13}

---@param colour integer
---@return integer
function blink(colour)
	return t()%1<.7 and colour or 7
end

---@param seconds? number
---@return string
function lap_time(seconds)
	if not seconds then return "-:--.--" end
	return seconds\60 ..":"..digits(seconds%60,2).."."..digits(seconds%1*100,2)
end

---@param map Minimap
function draw_race_map(map)
	draw_minimap(map)
	for car in all(cars) do
		mark_minimap(map,car.z,car.paint[1],2)
	end
	mark_minimap(map,player.z,8,2)
end

function draw_speedometer()
	local revs=gearbox(player.speed)
	label(flr(abs(player.speed)*600),109,120,7,1)
	label("km/h",111,120,6)
	rectfill(101,113,125,117,0)
	for i=0,7 do
		rectfill(102+i*3,114,103+i*3,116,
			i>revs*8 and 5 or i>5 and 8 or 10)
	end
end

function draw_hud()
	local place=places[player.place]
	label(big..place[1],3,3,player.place==1 and 10 or 7)
	label(sub(place,2),12,3)
	centred("lap "..#player.laps+1 .."/"..lap_count,3)
	label(lap_time(clock-player.time),98,3)
	for lap,seconds in ipairs(player.laps) do
		label(lap_time(seconds),98,3+lap*7,seconds==best_lap and 10 or 6)
	end
	draw_race_map(race_map)
	draw_speedometer()
end

---@param lit integer red lamps, or 4 for green
function draw_start_lights(lit)
	panel(42,12,86,28)
	for i=1,3 do
		local x=38+i*13
		circfill(x,20,5,lit>3 and 11 or i<=lit and 8 or 1)
		print(i==lit and 4-i or "",x-1,18,7)
	end
end
