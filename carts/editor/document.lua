-- the road being edited, and what can be done to it as a whole.

saved_road=0x5e00 -- cartdata's memory
fewest_corners=3

---@param corners Corner[]
---@param look Theme
function open_road(corners,look)
	road,selected,unsaved=corners,1,false
	set_theme(look)
	build_track(road)
	preview_z=corner_start(1)
end

-- a copy, with every field that the editor shows filled in.
---@param corner Corner
---@return Corner
function copy_corner(corner)
	local copy={pi=0}
	for key,value in pairs(corner) do copy[key]=value end
	return copy
end

function open_first_road()
	local corners={}
	for corner in all(first_road) do add(corners,copy_corner(corner)) end
	open_road(corners,themes[1])
end

function road_changed()
	unsaved=true
	build_track(road)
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

function start_afresh()
	open_first_road()
	unsaved=true
	announce("back to the first road")
end
