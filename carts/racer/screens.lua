-- the countdown, the race and its results.

function leave_race()
	sfx(-1,engine_channel)
	music(theme.tune)
	line_up()
	show(choice_screen)
end

countdown_screen={}

function countdown_screen.enter()
	line_up()
	rank_cars()
	music(-1,300)
	idle_revs=0
	sfx(engine_sfx,engine_channel)
end

function countdown_screen.update()
	local _,pedal=player_controls()
	idle_revs=lerp(idle_revs,max(pedal),.08)
	sound_engine(idle_revs,1)
	if age==200 then
		show(race_screen)
	elseif age%50==0 then
		play(beep_sfx)
	end
end

function countdown_screen.draw()
	draw_hud()
	draw_start_lights(age\50)
end

race_screen={}

function race_screen.enter()
	music(theme.tune)
	play(go_sfx)
end

function race_screen.update()
	local laps=#player.laps
	step_race(player_controls)
	sound_engine(gearbox(player.speed))
	sound_tyres()
	if #player.laps>laps then
		is_record=offer_record(player.laps[laps+1])
		play(lap_sfx)
		if has_finished(player) then show(results_screen) end
	end
end

function race_screen.draw()
	draw_hud()
	if clock<.8 then
		draw_start_lights(4)
	elseif #player.laps>0 and clock-player.time<2 then
		if is_record then centred("lap record!",44,blink(10)) end
		local lap=#player.laps+1
		centred(big..(lap==lap_count and "last lap" or "lap "..lap),28)
	end
end

results_screen={}

function results_screen.enter()
	sfx(-1,engine_channel)
	music(finish_tune)
end

function results_screen.update()
	step_race(computer_controls)
	if age>90 and confirmed() then
		if track.edited then extcmd"breadcrumb" end
		leave_race()
	end
end

function results_screen.draw()
	local verdict=player.place==1 and "you win!" or places[player.place].." place"
	centred(big..verdict,5,10)
	if age<60 then return end
	panel(12,20,115,96)
	for place,car in ipairs(cars) do
		local y,colour=18+place*8,car==player and 10 or 6
		print(places[place],18,y,colour)
		print(car.name,44,y)
		print(has_finished(car) and lap_time(car.time) or " racing",83,y)
		rectfill(34,y,39,y+4,car.paint[1])
	end
	line(18,75,109,75,13)
	print("your best lap",18,79,6)
	print(lap_time(player.best),83,79,player.best==best_lap and 10 or 6)
	print("track record",18,87,6)
	print(lap_time(best_lap),83,87)
	centred("press 🅾️ or ⬆️",121,blink(10))
end
