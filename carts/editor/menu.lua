-- the menu of actions, and the line that says what they did.

actions={
	{name="race it",run=race_road},
	{name="save",run=save_road},
	{name="print table",run=print_road},
	{name="add corner",run=insert_corner},
	{name="delete corner",run=delete_corner},
	{name="start afresh",run=start_afresh}
}
news_until=0

---@param less integer
---@param more integer
---@return -1|0|1
function pressed(less,more)
	return tonum(btnp(more))-tonum(btnp(less))
end

---@param text string
function announce(text)
	news,news_until=text,t()+2
end

function open_menu()
	menu_row=1
end

function update_menu()
	menu_row=(menu_row+pressed(⬆️,⬇️)-1)%#actions+1
	if btnp(🅾️) or btnp(➡️) then
		local action=actions[menu_row]
		menu_row=nil
		action.run()
	elseif btnp(❎) or btnp(⬅️) then
		menu_row=nil
	end
end

function draw_menu()
	panel(32,14,95,70)
	for row,action in ipairs(actions) do
		local y=12+row*8
		if row==menu_row then rectfill(35,y-1,92,y+5,13) end
		print(action.name,38,y,row==menu_row and 10 or 7)
	end
end

function draw_status()
	if t()<news_until then
		centred(news,121,10)
	elseif menu_row then
		centred("🅾️ choose  ❎ close",121,6)
	else
		centred("⬅️➡️ change  🅾️ drive  ❎ menu",121,6)
	end
	if unsaved then label("unsaved",2,2,10) end
end
