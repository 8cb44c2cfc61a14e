-- each player's view, and what is shown over it.

places=split"st,nd,rd,th,th,th"

---@param car Car
function draw_gauges(car)
	local y=view_bottom-7
	label(flr(abs(car.speed)*600).." km/h",128,y,car.boost>0 and 10 or 7,1)
	rectfill(1,y,25,y+4,0)
	for level,colour in ipairs(spark_colours) do
		local x,full=level*8-6,car.charge/charge_per_level-level+1
		rectfill(x,y+1,x+6,y+3,5)
		if full>0 then rectfill(x,y+1,x+min(full,1)*6,y+3,full<1 and 6 or colour) end
	end
end

-- it hangs in the sky, where no car goes.
---@param viewer Car
---@param shown Car[]
function draw_race_map(viewer,shown)
	local map={124-12*zoom,view_top+12+14*zoom,11*zoom}
	draw_minimap(map)
	for car in all(shown) do mark_minimap(map,car.z,car.paint[1]) end
	mark_minimap(map,viewer.z,viewer.paint[1],7)
end

---@param car Car
function draw_lap_news(car)
	local y,lap=view_top+30*zoom,#car.laps+1
	if has_finished(car) then
		local verdict=car.place==1 and "you win!" or car.place..places[car.place].." place"
		centred(big..(is_trial and "finish" or verdict),y,10)
	elseif lap>1 and clock-car.time<2 then
		centred(big..(lap==lap_count and "last lap" or "lap "..lap),y)
		centred((car.set_record and "record! " or "")..lap_time(car.laps[lap-1]),
			y+14,car.set_record and blink(10))
	end
end

---@param car Car
function draw_hud(car)
	local y=view_top+3
	if is_trial then
		label("best\n"..lap_time(best_lap),3,y,10)
	else
		label(big..car.place,3,y,car.place==1 and 10 or 7)
		label(places[car.place],12,y)
	end
	if not has_finished(car) then
		centred("lap "..#car.laps+1 .."/"..lap_count,y)
		label(lap_time(clock-car.time),98,y)
	end
	draw_gauges(car)
	draw_lap_news(car)
end

-- two players get half the screen each, through a wider lens.
---@param car Car
function draw_view(car)
	if players[2] then
		zoom,view_top=.58,car.player*65-65
		view_bottom=view_top+63
	end
	-- a boost pulls the eye back.
	car.rush=lerp(car.rush or 0,min(car.boost,1),.1)
	focal_length=(75-car.rush*9)*zoom
	eye_level=view_bottom-(64+4*zoom)*zoom+car.shake%4\2*ceil(car.shake/8)
	local shown=is_trial and {car,place_ghost()} or cars
	draw_traffic(car,shown)
	draw_race_map(car,shown)
	draw_hud(car)
end
