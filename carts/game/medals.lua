-- medals, and what they unlock.

medal_names=split"gold,silver,bronze"

-- a medal is the best place in a cup and class.
function open_medals()
	cartdata"kart8_racer_2"
	medals={}
	for i=1,#cups*#classes do medals[i]=dget(i) end
end

---@param cup integer
---@param class integer
---@return integer? place
function medal_in(cup,class)
	local place=medals[(cup-1)*#classes+class]
	return medal_names[place] and place
end

-- opens the star cup and its secret tracks.
---@return boolean
function has_sun_medal()
	return (medal_in(1,1) or medal_in(1,2) or medal_in(1,3))~=nil
end

-- earns the golden paint.
---@return boolean
function is_champion()
	return medal_in(1,3)==1 or medal_in(2,3)==1
end

-- draws from the car sheet, with gold turned into the metal of a place.
---@param place? integer nil for one not yet won
---@param ... number as for sspr
function draw_prize(place,...)
	local light,dark,shade=unpack(split(
		({"10,9,4","7,6,13","9,4,2"})[place] or "1,1,1"))
	pal{[10]=light,[9]=dark,[4]=shade,[7]=place and 7 or 1,[8]=place and 8 or 1}
	poke(0x5f54,car_sheet)
	sspr(...)
	poke(0x5f54,0)
	pal(0)
end

---@param place? integer
---@param x number
---@param y number
function draw_medal(place,x,y)
	draw_prize(place,48,72,7,10,x,y)
end
