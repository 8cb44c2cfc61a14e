-- the ways to play, and the screens that each one goes through.

---@type Mode[]
modes={
	{name="cup",id="cup",about="four races for a medal",
		steps={class_screen,car_screen,cup_screen,round_screen}},
	{name="single race",id="race",about="any track, five rivals",
		steps={class_screen,car_screen,track_screen}},
	{name="time trial",id="trial",about="beat your ghost",
		steps={car_screen,track_screen}},
	{name="two players",id="duel",about="on a split screen",
		steps={class_screen,car_screen,track_screen}},
	{name="your roads",id="own",about="build, race and share",
		steps={track_screen,class_screen,car_screen}}
}

mode_screen={}

function mode_screen.update()
	game.mode_row=move_in_list(game.mode_row,#modes)
	game.mode=modes[game.mode_row].id
	follow_list_buttons()
end

function mode_screen.draw()
	draw_list("kart8 racer",modes,game.mode_row)
end

-- step 0 is the list of modes. before it lies the title, and after the
-- last step, the race.
---@param number integer
function go_to_step(number)
	local steps=modes[game.mode_row].steps
	step=number
	if step<0 then load"racer.p8" end
	if step>#steps then start_race() end
	show(steps[step] or mode_screen)
	sfx(menu_sfx,3)
end

-- opens the screen that the last cart asked for.
---@param wish string "again", or the editor's slot: negative only shows it
function open_menu(wish)
	local own=tonum(wish)
	if own and tracks[first_own+abs(own)-1] then
		game.mode,game.mode_row,game.choice="own",#modes,first_own+abs(own)-1
	end
	choose_track(game.choice)
	if not track then choose_track(1) end
	game.from_editor=track.own and track.own==own
	if game.from_editor then
		start_race()
	elseif wish~="" then
		go_to_step(game.mode=="own" and 1 or #modes[game.mode_row].steps)
	else
		go_to_step(0)
	end
end
