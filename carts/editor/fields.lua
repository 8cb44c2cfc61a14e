-- the values that the arrows change.

---@class Field
---@field name string
---@field show fun(corner:Corner):string|number
---@field change fun(corner:Corner,step:-1|1)

-- the item before or after this one, going round at the ends.
---@param list any[]
---@param item any
---@param step -1|1
---@param first 0|1 with 0, nil is among the choices
---@return any
function cycle(list,item,step,first)
	local choices=#list+1-first
	return list[(place_in(list,item)-first+step)%choices+first]
end

-- a number that moves by 1/parts. counting in whole parts keeps
-- rounding errors from adding up.
---@param name string
---@param key string
---@param parts integer
---@param least number
---@param most number
---@return Field
function number_field(name,key,parts,least,most)
	return {name=name,
		show=function(corner) return corner[key] end,
		change=function(corner,step)
			corner[key]=mid(least,flr(corner[key]*parts+step+.5)/parts,most)
			road_changed()
		end}
end

---@param name string
---@param key string
---@param spanning boolean for gantries, which have no offset
---@return Field
function scenery_field(name,key,spanning)
	local choices={}
	for kind in all(sceneries) do
		if spanning==not kind.offset then add(choices,kind) end
	end
	return {name=name,
		show=function(corner)
			return corner[key] and corner[key].name or "none"
		end,
		change=function(corner,step)
			corner[key]=cycle(choices,corner[key],step,0)
			road_changed()
		end}
end

---@type Field[]
fields={
	{name="corner",
		show=function() return selected.."/"..#road end,
		change=function(_,step) selected=wrap(selected,step,#road) end},
	number_field("length","ct",1,2,30),
	number_field("turn","tu",40,-.75,.75),
	number_field("pitch","pi",20,-1,1),
	{name="tunnel",
		show=function(corner) return corner.tnl and "yes" or "no" end,
		change=function(corner)
			corner.tnl=not corner.tnl
			road_changed()
		end},
	scenery_field("left","bgl",false),
	scenery_field("right","bgr",false),
	scenery_field("over","bgc",true),
	{name="look",
		show=function() return theme.name end,
		change=function(_,step)
			set_theme(cycle(themes,theme,step,1))
			remember_road()
		end},
	{name="slot",
		show=function() return slot.."/"..#road_slots end,
		change=function(_,step) open_slot(wrap(slot,step,#road_slots)) end},
	{name="menu",
		show=function() return "..." end,
		change=function() open_menu() end}
}
cursor_row=1

function update_fields()
	cursor_row=wrap(cursor_row,pressed(⬆️,⬇️),#fields)
	local step=pressed(⬅️,➡️)
	if step~=0 then fields[cursor_row].change(road[selected],step) end
	if btnp(❎) then open_menu() end
end

function draw_fields()
	rectfill(0,76,127,127,0)
	for row,field in ipairs(fields) do
		local x,y=2+(row-1)\6*64,78+(row-1)%6*7
		local chosen=row==cursor_row
		if chosen then rectfill(x-1,y-1,x+60,y+5,13) end
		print(field.name,x+1,y,chosen and 7 or 13)
		local value=field.show(road[selected])
		print(value,x+60-print(value,0,-9),y,chosen and 10 or 7)
	end
end
