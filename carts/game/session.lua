-- how the menu, the race and the results each begin and end.

-- sets game and the catalogue. started alone, a cart goes to the title.
function join_game()
	game=unstash(game_address) or load"racer.p8"
	dither,start_gantry,portal,models,classes,cups,rivals,paints,
		sceneries,themes,tracks=unpack(unstash(catalogue_address))
	reload(0,0,0x4300,"racer.p8") -- the art and the sound
	poke(0x5f5c,255) -- held buttons do not repeat
end

function hand_over_game()
	stash(game,game_address,memory_end)
end

---@param screen_name? string
function go_to_menu(screen_name)
	hand_over_game()
	if game.from_editor then load("road-editor.p8",nil,game.track.own) end
	load("racer-menu.p8",nil,screen_name)
end

---@param next_screen Screen
function show(next_screen)
	screen,age=next_screen,0
	if screen.enter then screen.enter() end
end

function update_screen()
	age=min(age+1,32000)
	screen.update()
end
