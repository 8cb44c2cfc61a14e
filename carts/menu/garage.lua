-- choosing a class and a car.

class_screen={}

function class_screen.update()
	game.class=move_in_list(game.class,#classes)
	follow_list_buttons()
end

function class_screen.draw()
	draw_list("class",classes,game.class)
	for class=1,game.mode=="cup" and #classes or 0 do
		for cup=1,#cups do
			if medal_in(cup,class) then draw_medal(medal_in(cup,class),88+cup*10,5+class*9) end
		end
	end
end

car_screen={}

function car_screen.update()
	for number=1,game.mode=="duel" and 2 or 1 do
		game.models[number]=move_choice(game.models[number],
			pressed(⬅️,➡️,number-1),#models)
	end
	star.model=game.models[1]
	step_on(confirmed())
end

---@param model Model
---@param x number
---@param y number
function draw_ratings(model,x,y)
	local names=split"speed,accel,grip,boost"
	local ratings={(model.speed-.92)*44,model.power*400,
		(model.grip-.05)*110,model.turbo*6-2.4}
	for row,rating in ipairs(ratings) do
		print(names[row],x,y+row*7,6)
		for pip=1,5 do
			rectfill(x+17+pip*5,y+row*7,x+20+pip*5,y+row*7+4,pip<=rating and 10 or 1)
		end
	end
end

---@param number 1|2
---@param x number
function draw_showpiece(number,x)
	local entrant=player_entrant(number)
	ovalfill(x-24,33,x+24,45,5)
	draw_car(entrant,x,41,25,sin(t()/4))
	label("◀ "..models[entrant.model].name.." ▶",x+1,49,10,.5)
end

function car_screen.draw()
	local model=models[game.models[1]]
	if game.mode=="duel" then
		draw_card("cars",108)
		for number=1,2 do
			draw_showpiece(number,number*56-20)
			draw_ratings(models[game.models[number]],number*56-43,51)
		end
		centred("player 2: s f steer, e go",91,12)
		centred("d brake, q drift",98,12)
	else
		draw_card("car",68)
		draw_showpiece(1,37)
		draw_ratings(model,69,13)
		centred(model.about,59,6)
	end
	draw_hints"⬅️➡️ choose  🅾️ ok  ❎ back"
end
