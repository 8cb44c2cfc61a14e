-- choosing a track, or a circuit's seed.

---@param heading string
function draw_track_card(heading)
	draw_card(heading,50)
	print(listing.name,48,19,10)
	if not listing.road then
		print("empty. 🅾️ opens\nthe road editor",48,29,6)
		print(big.."?",24,26,13)
		return
	end
	draw_minimap{27,32,13}
	mark_minimap({27,32,13},star.z,star.paint[1],7)
	if is_locked() then
		print("win a medal in\nthe sun cup",48,29,8)
	else
		print("length  "..flr(lap_length*2.8).." m",48,29,6)
		print("best    "..lap_time(best_lap),48,37,6)
	end
end

track_screen={}

-- "your roads" offers only those.
---@return integer before how many tracks are passed over
---@return integer count
function tracks_on_offer()
	if game.mode=="own" then return first_own-1,own_slots end
	return 0,#tracks+1
end

function track_screen.enter()
	if game.mode=="own" and not listing.own then choose_track(first_own) end
end

function track_screen.update()
	local before,count=tracks_on_offer()
	local number=before+move_choice(game.choice-before,pressed(⬅️,➡️),count)
	if number~=game.choice then
		choose_track(number)
	elseif listing.own and (btnp(⬇️) or confirmed() and not listing.road) then
		open_editor(listing.own)
	elseif listing.seed and btnp(⬇️) then
		show(seed_screen)
	else
		step_on(confirmed() and not is_locked())
	end
end

function track_screen.draw()
	local before,count=tracks_on_offer()
	draw_track_card("track ◀ "..game.choice-before.."/"..count.." ▶")
	draw_hints((is_locked() and "locked" or listing.road and "🅾️ race" or "🅾️ build")
		..(listing.seed and "  ⬇️ seed" or listing.own and "  ⬇️ edit" or "  ⬅️➡️ track")
		.."  ❎ back")
end

seed_screen={}

function seed_screen.enter()
	seed_digit=4
end

function seed_screen.update()
	seed_digit+=pressed(⬅️,➡️)
	local change=pressed(⬇️,⬆️)
	if seed_digit<1 or seed_digit>4 or btnp(🅾️) or btnp(❎) then
		show(track_screen)
	elseif change~=0 then
		local unit=split"1000,100,10,1"[seed_digit]
		local digit=game.seed\unit%10
		game.seed+=((digit+change)%10-digit)*unit
		choose_track(game.choice)
	end
end

function seed_screen.draw()
	draw_track_card"seed"
	panel(36,54,91,76)
	for i=1,4 do
		print(big..digits(game.seed,4)[i],31+i*12,60,i==seed_digit and 10 or 13)
	end
	draw_hints"⬅️➡️ digit ⬆️⬇️ change 🅾️ done"
end
