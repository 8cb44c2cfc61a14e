-- the title, and the choice of a track.

---@param next_screen Screen
function show(next_screen)
	screen,age=next_screen,0
	if screen.enter then screen.enter() end
end

-- up counts as a button, so that the arrows alone are enough.
---@return boolean
function confirmed()
	return btnp(🅾️) or btnp(❎) or btnp(⬆️)
end

-- the computer races behind the menus.
function run_demo()
	step_race(computer_controls)
	if has_finished(player) then line_up() end
end

title_screen={}

function title_screen.update()
	run_demo()
	if confirmed() then
		play(menu_sfx)
		show(choice_screen)
	end
end

function title_screen.draw()
	sspr(0,24,104,24,13,6)
	centred("r  a  c  e  r",33)
	centred("press 🅾️ or ⬆️",47,blink(10))
	centred("⬆️🅾️ go  ⬇️❎ brake  ⬅️➡️ steer",121,6)
end

choice_screen={}
choice=1

-- past the designed tracks comes the circuit of the chosen seed.
---@param number integer
function choose(number)
	choice=(number-1)%(#tracks+1)+1
	load_track(tracks[choice] or generate_circuit(seed))
	play(menu_sfx)
end

function choice_screen.update()
	run_demo()
	if btnp(⬅️) then choose(choice-1)
	elseif btnp(➡️) then choose(choice+1)
	elseif btnp(⬇️) and track.seed then show(seed_screen)
	elseif confirmed() then show(countdown_screen) end
end

function draw_track_card()
	panel(2,2,125,42)
	draw_race_map{22,22,14}
	print("track "..choice.."/"..#tracks+1,45,8,13)
	print(track.name,45,16,10)
	print("length  "..flr(lap_length*2.8).." m",45,25,6)
	print("best    "..lap_time(best_lap),45,32,6)
end

function choice_screen.draw()
	draw_track_card()
	centred("⬅️➡️ track  ⬆️ race"..(track.seed and "  ⬇️ seed" or ""),121)
end

seed_screen={}
seed_digit=4

function seed_screen.update()
	run_demo()
	seed_digit+=tonum(btnp(➡️))-tonum(btnp(⬅️))
	local change=tonum(btnp(⬆️))-tonum(btnp(⬇️))
	if seed_digit<1 or seed_digit>4 or btnp(🅾️) or btnp(❎) then
		seed_digit=4
		show(choice_screen)
	elseif change~=0 then
		local unit=({1000,100,10,1})[seed_digit]
		local digit=seed\unit%10
		seed+=((digit+change)%10-digit)*unit
		choose(choice)
	end
end

function seed_screen.draw()
	draw_track_card()
	panel(36,46,91,68)
	for i=1,4 do
		print(big..digits(seed,4)[i],31+i*12,52,i==seed_digit and 10 or 13)
	end
	centred("⬅️➡️ digit ⬆️⬇️ change 🅾️ done",121)
end
