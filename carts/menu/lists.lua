-- what the menu's screens share.

menu_sfx=8

---@param place integer
---@param step integer
---@param count integer
---@return integer
function move_choice(place,step,count)
	if step~=0 then sfx(menu_sfx,3,0,1) end
	return wrap(place,step,count)
end

---@param row integer
---@param count integer
---@return integer
function move_in_list(row,count)
	return move_choice(row,pressed(⬆️,⬇️),count)
end

---@param forward? boolean
---@param back? boolean
function step_on(forward,back)
	if back or btnp(❎) then
		go_to_step(step-1)
	elseif forward then
		go_to_step(step+1)
	end
end

---@param locked? boolean
function follow_list_buttons(locked)
	step_on(not locked and (btnp(🅾️) or btnp(➡️)),btnp(⬅️))
end

---@param heading string
---@param items {name:string,about:string}[]
---@param chosen integer
function draw_list(heading,items,chosen)
	local bottom=29+#items*9
	draw_card(heading,bottom)
	for row,item in ipairs(items) do
		local y=7+row*9
		if row==chosen then
			rectfill(9,y-1,118,y+7,1)
			print("▶",12+t()*3%2,y+1,10)
		end
		print(item.name,20,y+1,row==chosen and 10 or 7)
	end
	centred(items[chosen].about,bottom-9,6)
	draw_hints"⬆️⬇️ choose  🅾️ ok  ❎ back"
end
