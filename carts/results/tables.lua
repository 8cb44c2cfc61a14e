-- the result of a race, and the standings of a cup.

places=split"1st,2nd,3rd,4th,5th,6th"
points_for=split"10,7,5,3,2,1"

-- rows appear one by one.
---@param place integer
---@param entrant Entrant
---@param figure string|number
---@param note string
function draw_row(place,entrant,figure,note)
	if age<place*4 then return end
	local y,colour=8+place*9,entrant.player and 10 or 6
	if entrant.player then rectfill(9,y-2,118,y+6,1) end
	print(places[place],11,y,colour)
	rectfill(26,y,30,y+4,entrant.paint[1])
	print(entrant.name,34,y,colour)
	print(figure,118-print(figure,0,-9),y,colour)
	print(note,70,y,11)
end

---@param y integer
---@param name string
---@param seconds? number
function draw_time(y,name,seconds)
	print(name,11,y,6)
	print(lap_time(seconds),90,y,seconds==game.best_lap and 10 or 7)
end

---@return number? seconds
function players_best_lap()
	local best
	for result in all(game.results) do
		if result.entrant.player then best=min(best or result.best,result.best) end
	end
	return best
end

result_screen={}

function result_screen.update()
	if age<30 then return end
	if game.mode=="cup" then
		if confirmed() then show(standings_screen) end
	elseif confirmed() then
		go_to_menu"again"
	elseif btnp(⬇️) then
		load"racer-race.p8"
	elseif btnp(❎) then
		go_to_menu()
	end
end

function result_screen.draw()
	local is_cup,y=game.mode=="cup",game.mode=="trial" and 56 or 74
	draw_card(game.track.name,y+18)
	draw_hints(is_cup and "🅾️ standings"
		or game.from_editor and "🅾️ editor  ⬇️ retry" or "🅾️ tracks  ⬇️ retry  ❎ menu")
	if game.mode=="trial" then
		local result=game.results[1]
		for lap,seconds in ipairs(result.laps) do draw_time(8+lap*9,"lap "..lap,seconds) end
		draw_time(44,"total",result.time)
	else
		for place,result in ipairs(game.results) do
			draw_row(place,result.entrant,lap_time(result.time),
				is_cup and "+"..points_for[place] or "")
		end
	end
	line(11,y-4,116,y-4,13)
	draw_time(y,"your best lap",players_best_lap())
	draw_time(y+8,"track record",game.best_lap)
end

-- sets standings, leader first. the latest race settles a tie.
function score_race()
	standings={}
	for place,result in ipairs(game.results) do
		local entrant,rank=result.entrant,1
		entrant.points=(entrant.points or 0)+points_for[place]
		while standings[rank] and standings[rank].points>=entrant.points do rank+=1 end
		add(standings,entrant,rank)
	end
end

standings_screen={}

-- the leader starts the next race last.
function standings_screen.update()
	if age<30 or not confirmed() then return end
	if is_last_round() then return show(podium_screen) end
	game.round+=1
	game.entrants={}
	for entrant in all(standings) do add(game.entrants,entrant,1) end
	go_to_menu"again"
end

function standings_screen.draw()
	draw_card(cups[game.cup].name..": points after "..game.round,72)
	draw_hints(is_last_round() and "🅾️ podium" or "🅾️ next race")
	for place,entrant in ipairs(standings) do
		draw_row(place,entrant,entrant.points,"")
	end
end
