-- ways out for a road: cartdata, the racer and the terminal.

---@param list any[]
---@param wanted any
---@return integer place 0 if it is not there
function place_in(list,wanted)
	for place,item in ipairs(list) do
		if item==wanted then return place end
	end
	return 0
end

-- the other half of road_from.
---@param address integer
function poke_road(address)
	poke(address,min(#road,most_corners),place_in(themes,theme))
	for i=1,@address do
		local corner=road[i]
		poke(address+i*5-3,corner.ct,
			corner.tu*40+128.5,corner.pi*20+128.5,
			place_in(sceneries,corner.bgl)+place_in(sceneries,corner.bgr)*16,
			place_in(sceneries,corner.bgc)+(corner.tnl and 16 or 0))
	end
end

---@return string
function road_bytes()
	local scratch=0x4300
	poke_road(scratch)
	return chr(peek(scratch,2+@scratch*5))
end

function save_road()
	poke_road(saved_road)
	history.saved=road_bytes()
	announce("saved in slot "..slot)
end

-- unsaved work stops the first try.
---@param wish integer a slot to race, or minus one to show
function go_to_racer(wish)
	for number,states in pairs(histories) do
		if is_unsaved(states) and not warned then
			warned=true
			return announce("slot "..number.." unsaved! again to drop")
		end
	end
	load("racer.p8",nil,wish)
	announce"racer.p8 is missing"
end

function race_road()
	save_road()
	go_to_racer(slot)
end

function leave_editor()
	go_to_racer(-slot)
end

---@param corner Corner
---@return string
function corner_source(corner)
	local text="{ct="..corner.ct..",tu="..corner.tu
	if corner.pi~=0 then text..=",pi="..corner.pi end
	if corner.tnl then text..=",tnl=true" end
	for key in all{"bgl","bgr","bgc"} do
		if corner[key] then text..=","..key.."=bg_"..corner[key].name end
	end
	return text.."}"
end

function print_road()
	printh("road={")
	for corner in all(road) do printh(" "..corner_source(corner)..",") end
	printh("}")
	announce("printed to the terminal")
end
