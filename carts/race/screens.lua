-- the countdown, the race and the lap of honour.

countdown_steps=200
finish_tune=32

---@param lit integer red lamps, or 4 for green
function draw_start_lights(lit)
	local y=players[2] and 64 or 22
	panel(42,y-8,86,y+8)
	for i=1,3 do
		circfill(38+i*13,y,5,lit>3 and 11 or i<=lit and 8 or 1)
	end
end

countdown_screen={}

function countdown_screen.enter()
	line_up()
	music(-1)
	sfx(engine_sfx,engine_channel)
end

function countdown_screen.update()
	for car in all(players) do
		local _,pedal=player_controls(car)
		car.revs=lerp(car.revs or 0,max(pedal)*.09,.08)
		car.revving=pedal>0 and (car.revving or 0)+1
	end
	if age==countdown_steps then
		show(race_screen)
	elseif age%50==0 then
		sfx(beep_sfx,effect_channel)
	end
end

function countdown_screen.draw()
	draw_start_lights(age\50)
	rectfill(0,119,127,127,0)
	centred("hold ❎ to drift, then let go",121,10)
end

race_screen={}

-- a throttle pressed during the last red lamp gives a flying start.
function race_screen.enter()
	music(theme.tune)
	sfx(go_sfx,effect_channel)
	for car in all(players) do
		car.revs=nil
		if car.revving and car.revving<=50 then give_boost(car,30) end
	end
end

function race_screen.update()
	step_race()
	for car in all(players) do sound_tyres(car) end
	if has_finished(player) and has_finished(players[#players]) then
		show(finish_screen)
	end
end

function race_screen.draw()
	if clock<.8 then draw_start_lights(4) end
end

finish_screen={draw=race_screen.draw}

function finish_screen.enter()
	sfx(-1,engine_channel)
	music(finish_tune)
end

-- whoever is still racing is timed at their pace so far.
function finish_screen.update()
	step_race()
	if age<200 then return end
	game.results={}
	for car in all(cars) do
		add(game.results,{entrant=car.entrant,laps=car.laps,best=car.best,
			time=has_finished(car) and car.time or clock/progress(car)*lap_count})
	end
	game.best_lap=best_lap
	hand_over_game()
	load"racer-results.p8"
end
