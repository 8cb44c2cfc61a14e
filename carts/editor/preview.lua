-- the view of the road, which glides to the selected corner.

eye_level=40
preview_map={108,18,14}

-- drives on, selecting each corner as it arrives.
function drive_preview()
	preview_z=(preview_z+.7+grid_length)%lap_length-grid_length
	for i=1,#road do
		if corner_start(i)>preview_z then break end
		selected=i
	end
end

function glide_preview()
	local half=lap_length/2
	preview_z+=((corner_start(selected)-preview_z+half)%lap_length-half)/5
end

function update_preview()
	if btnp(🅾️) and not menu_row then driving=true end
	driving=driving and btn(🅾️)
	if driving then drive_preview() else glide_preview() end
	preview_z%=lap_length
	follow(preview_z,0)
end

function draw_preview()
	draw_world{}
	draw_minimap(preview_map)
	for z=corner_start(selected),corner_start(selected+1),plan_step do
		local x,y=minimap_spot(preview_map,z)
		circfill(x,y,1,10)
	end
	mark_minimap(preview_map,preview_z,8,2)
end
