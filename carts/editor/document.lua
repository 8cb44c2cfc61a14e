-- the road being edited, and what can be done to it as a whole.

fewest_corners,most_corners=3,50

---@param corners Corner[]
---@param look Theme
function open_road(corners,look)
	road,selected=corners,min(selected or 1,#corners)
	if look~=theme then set_theme(look) end
	rebuild_road()
end

function rebuild_road()
	build_track(road)
	plan_minimap()
end

-- an empty slot starts from the first track, or else from a blank road.
---@param number integer
function open_slot(number)
	slot,selected=number,1
	local corners,look=road_from(read_slot(slot))
	open_road(corners or slot==1 and copy_first_road() or blank_road(),look or themes[1])
	open_history()
end

-- a copy, with every field that the editor shows filled in.
---@param corner Corner
---@return Corner
function copy_corner(corner)
	local copy={pi=0}
	for key,value in pairs(corner) do copy[key]=value end
	return copy
end

---@return Corner[]
function copy_first_road()
	local corners={}
	for corner in all(first_road) do add(corners,copy_corner(corner)) end
	return corners
end

---@return Corner[]
function blank_road()
	local corners={}
	for i=1,4 do add(corners,{ct=12,tu=0,pi=0}) end
	return corners
end

function road_changed()
	rebuild_road()
	remember_road()
end

-- a whole new road is one more step that can be undone.
---@param corners Corner[]
---@param look Theme
---@param news string
function replace_road(corners,look,news)
	selected=1
	open_road(corners,look)
	remember_road()
	announce(news)
end

---@param number integer
---@return number z
function corner_start(number)
	local z=-grid_length
	for i=1,number-1 do z+=road[i].ct*slices_per_ct end
	return z
end

function insert_corner()
	if #road>=most_corners then
		return announce("no room for more corners")
	end
	add(road,copy_corner(road[selected]),selected+1)
	selected+=1
	road_changed()
	announce("corner "..selected.." added")
end

function delete_corner()
	if #road<=fewest_corners then
		return announce("a road needs "..fewest_corners.." corners")
	end
	announce("corner "..selected.." deleted")
	deli(road,selected)
	selected=min(selected,#road)
	road_changed()
end
