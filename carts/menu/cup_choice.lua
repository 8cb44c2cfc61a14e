-- choosing a cup, and a look at each of its tracks.

cup_screen={}

---@return boolean
function is_cup_locked()
	return game.cup>1 and not has_sun_medal()
end

function cup_screen.update()
	game.cup,game.round=move_choice(game.cup,pressed(⬅️,➡️),#cups),1
	step_on(confirmed() and not is_cup_locked())
end

function cup_screen.draw()
	local cup=cups[game.cup]
	draw_card("◀ "..cup.name.." ▶",64)
	label(classes[game.class].name,118,6,7,1)
	draw_prize(medal_in(game.cup,game.class),64,72,24,24,16,21)
	for round,number in ipairs(cup.tracks) do
		print(round.." "..tracks[number].name,52,10+round*8,is_cup_locked() and 13 or 7)
	end
	if is_cup_locked() then
		centred("win a medal in the sun cup",54,8)
	else
		centred(game.class==#classes and "gold wins a golden car"
			or "the top three win medals",54,6)
	end
	draw_hints"⬅️➡️ choose  🅾️ ok  ❎ back"
end

round_screen={}

function round_screen.enter()
	choose_track(cups[game.cup].tracks[game.round])
end

-- once a cup has begun, only the pause menu leaves it.
function round_screen.update()
	if game.round==1 or confirmed() then step_on(confirmed()) end
end

function round_screen.draw()
	draw_track_card(cups[game.cup].name..", race "..game.round.." of 4")
	draw_hints(game.round==1 and "🅾️ race  ❎ back" or "🅾️ race")
end
