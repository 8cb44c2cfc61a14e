-- the end of a cup.

finish_tune=32

---@return boolean
function is_last_round()
	return game.round==#cups[game.cup].tracks
end

---@param cup integer
---@param class integer
---@param place integer
function offer_medal(cup,class,place)
	if place<(medal_in(cup,class) or 4) then
		local index=(cup-1)*#classes+class
		medals[index]=place
		dset(0,1) -- the save's version
		dset(index,place)
	end
end

-- sets final_place, and unlocked if the medal opens something new.
function award_medal()
	for place,entrant in ipairs(standings) do
		if entrant.player then final_place=place end
	end
	open_medals()
	local had_medal,was_champion=has_sun_medal(),is_champion()
	offer_medal(game.cup,game.class,final_place)
	unlocked={}
	if has_sun_medal()~=had_medal then add(unlocked,"the star cup is open!") end
	if is_champion()~=was_champion then add(unlocked,"the golden car is yours!") end
end

podium_screen={}

function podium_screen.enter()
	if final_place<=3 then music(finish_tune) end
end

function podium_screen.update()
	if age>60 and confirmed() then go_to_menu() end
end

---@param place 1|2|3
function draw_step(place)
	local x,top=split"64,23,105"[place],82+place*6
	local entrant=standings[place]
	rectfill(x-20,top,x+20,118,13)
	rectfill(x-20,top,x+20,top+1,7)
	rectfill(x+20,top,x+20,118,1)
	local jump=entrant.player and abs(sin(t()))*4 or 0
	draw_car(entrant,x,top-1-jump,25,(64-x)/80)
	draw_medal(place,x-17,top+4)
	label(entrant.name,x-6,top+6,entrant.player and 10 or 7)
end

function draw_confetti()
	for i=1,50 do
		local x,y=(i*i*5.3+sin(t()/2+i/7)*4)%128,(t()*(20+i%13)+i*29)%128
		rectfill(x,y,x+(t()*4+i)%2,y+1,7+i%6)
	end
end

function podium_screen.draw()
	local metal=medal_names[final_place]
	for place=1,3 do draw_step(place) end
	if metal then
		draw_confetti()
		draw_prize(final_place,64,72,24,24,52,38+sin(t()/2)*1.5)
	else
		centred("the top three win medals",44)
	end
	centred(big..(metal and metal.."!" or places[final_place].." place"),4,10)
	centred(cups[game.cup].name..", "..classes[game.class].name.." class",17)
	for row,news in ipairs(unlocked) do centred(news,17+row*7,blink(10)) end
	draw_hints"🅾️ menu"
end
