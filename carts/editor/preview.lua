-- the view of the road, which glides to the selected corner.

view_bottom,eye_level=76,36
preview_map={108,22,14}
---@type Subject
viewer={x=0,z=-grid_length,pan=0}

-- drives on, selecting each corner as it arrives.
function drive_preview()
	advance(viewer,.7)
	local z=(viewer.z+grid_length)%lap_length-grid_length
	for i=1,#road do
		if corner_start(i)>z then break end
		selected=i
	end
end

function glide_preview()
	local half=lap_length/2
	advance(viewer,((corner_start(selected)-viewer.z+half)%lap_length-half)/5)
end

function update_preview()
	if btnp(🅾️) and not menu_row then driving=true end
	driving=driving and btn(🅾️)
	if driving then drive_preview() else glide_preview() end
	viewer.z%=lap_length
end

function draw_preview()
	draw_world(project_edges(viewer))
	draw_minimap(preview_map)
	for z=corner_start(selected),corner_start(selected+1),4 do
		local x,y=minimap_spot(preview_map,z)
		circfill(x,y,1,10)
	end
	mark_minimap(preview_map,viewer.z,8,7)
end
