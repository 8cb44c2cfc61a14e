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

-- the other half of peek_road.
---@param address integer
function poke_road(address)
	poke(address,#road,place_in(themes,theme))
	for i,corner in ipairs(road) do
		poke(address+i*5-3,corner.ct,
			corner.tu*40+128.5,corner.pi*20+128.5,
			place_in(sceneries,corner.bgl)+place_in(sceneries,corner.bgr)*16,
			place_in(sceneries,corner.bgc)+(corner.tnl and 16 or 0))
	end
end

function save_road()
	poke_road(saved_road)
	unsaved=false
	announce("saved")
end

-- saves first, because the breadcrumb starts the editor anew.
function race_road()
	save_road()
	poke_road(handover)
	load("racer.p8","back to editor","edited")
	announce("racer.p8 is missing")
end

-- the global that holds it, such as bg_tree.
---@param kind Scenery
---@return string?
function scenery_name(kind)
	for name,value in pairs(_ENV) do
		if value==kind and sub(name,1,3)=="bg_" then return name end
	end
end

---@param corner Corner
---@return string
function corner_source(corner)
	local text="{ct="..corner.ct..",tu="..corner.tu
	if corner.pi~=0 then text..=",pi="..corner.pi end
	if corner.tnl then text..=",tnl=true" end
	for key in all{"bgl","bgr","bgc"} do
		if corner[key] then text..=","..key.."="..scenery_name(corner[key]) end
	end
	return text.."}"
end

function print_road()
	printh("road={")
	for corner in all(road) do printh(" "..corner_source(corner)..",") end
	printh("}")
	announce("printed to the terminal")
end
