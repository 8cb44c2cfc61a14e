-- entering a race.

-- the computer needs the traits after the finish.
---@param number 1|2
---@return Entrant
function player_entrant(number)
	return {name=game.mode=="duel" and "player "..number or "you",
		player=number,model=game.models[number],
		paint=paints[number==1 and is_champion() and "champion" or number],
		lane=0,nerve=1,flair=1,slips=0}
end

-- the rivals draw lots for the grid, and the players start behind them.
function draw_up_grid()
	local entrants,players={},game.mode=="duel" and 2 or 1
	srand(game.luck)
	game.luck=rnd(-1)
	for i=1,game.mode=="trial" and 0 or 6-players do
		add(entrants,rivals[i],flr(rnd(i))+1)
	end
	for number=1,players do add(entrants,player_entrant(number)) end
	game.entrants=entrants
end

-- later rounds of a cup keep the grid that the results gave them.
function start_race()
	if game.mode~="cup" or game.round==1 then draw_up_grid() end
	game.track,game.plan,game.results=track,plan,nil
	hand_over_game()
	load"racer-race.p8"
end

---@param own integer
function open_editor(own)
	load("road-editor.p8",nil,own)
end
