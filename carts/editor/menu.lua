-- the menu of actions, and the line that says what they did.

---@class Action
---@field name string
---@field run function
---@field repeats? boolean the menu stays open

---@type Action[]
actions={
	{name="race it",run=race_road},
	{name="save",run=save_road},
	{name="print table",run=print_road},
	{name="add corner",run=insert_corner},
	{name="delete corner",run=delete_corner},
	{name="start afresh",run=function()
		replace_road(copy_first_road(),themes[1],"back to the first track")
	end},
	{name="blank road",run=function()
		replace_road(blank_road(),theme,"a blank road")
	end},
	{name="copy code",run=copy_code},
	{name="paste code",run=paste_code},
	{name="back to racer",run=leave_editor},
	{name="redo",repeats=true,run=function() retrace(1,"redo") end},
	{name="undo",repeats=true,run=function() retrace(-1,"undo") end}
}
news_until=0

---@param text string
function announce(text)
	news,news_until=text,t()+2
end

function open_menu()
	menu_row=1
end

function update_menu()
	menu_row=wrap(menu_row,pressed(⬆️,⬇️),#actions)
	if btnp(🅾️) or btnp(➡️) then
		local action=actions[menu_row]
		if not action.repeats then menu_row=nil end
		action.run()
	elseif btnp(❎) or btnp(⬅️) then
		menu_row=nil
	end
end

function draw_menu()
	panel(0,0,62,77)
	for row,action in ipairs(actions) do
		local y=row*6-2
		if row==menu_row then rectfill(3,y-1,59,y+5,13) end
		print(action.name,6,y,row==menu_row and 10 or 7)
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
	if is_unsaved(history) then label("unsaved",127,69,10,1) end
end
