-- the camera, and the walk along the road that draws it.

eye_height=2.3
chase=3 -- slices from eye to subject
draw_distance=48
fog_start,fade_start=20,36

-- the rows that the view fills, and its horizon on the flat.
view_top,view_bottom,eye_level=0,128,60
zoom,focal_length=1,75
road_edges={} -- filled again each frame

-- moves a subject along the road, whose bends turn its backdrop.
---@param subject Subject
---@param distance number
function advance(subject,distance)
	subject.z+=distance
	subject.pan=(subject.pan+slice_at(subject.z).curve*distance*40)%1024
end

-- how far the road drops between the eye and its subject.
---@return number
function drop_to_subject()
	local drop=(slice_at(eye_z+chase).slope-slice_at(eye_z).slope)*(eye_z%1)
	for i=0,chase-1 do
		drop+=slice_at(eye_z+i).slope
	end
	return drop
end

-- the road is never turned, only pushed further aside by each slice.
-- sets horizon, and skyline, the highest row of road.
---@param subject Subject
---@return Edge[]
function project_edges(subject)
	eye_z,pan=(subject.z-chase)%lap_length,subject.pan
	local part,first,drop=eye_z%1,slice_at(eye_z),drop_to_subject()
	-- the eye tips with the hills.
	local tilt=drop*.6
	horizon=eye_level-tilt/chase*focal_length
	skyline=view_bottom
	local heading=-first.curve*part
	local x=-subject.x*.8-heading*part/2
	local y=eye_height+tilt-drop-first.slope*part
	for i=0,draw_distance do
		local index=(eye_z\1+i)%lap_length
		local slice,depth=slices[index],i-part
		local scale=focal_length/max(depth,.2)
		local edge=road_edges[i+1] or add(road_edges,{})
		edge.slice,edge.index,edge.depth,edge.x,edge.y=slice,index,depth,x,y
		edge.scale,edge.screen_x,edge.screen_y=scale,64+x*scale,horizon+y*scale
		edge.window,edge.mouth,edge.cars=false,false,false
		if depth>chase then skyline=min(skyline,edge.screen_y) end
		x+=heading+slice.curve/2
		y+=slice.slope
		heading+=slice.curve
	end
	return road_edges
end

-- a pattern that thickens from start to the end of the view.
---@param start number
---@param depth number
---@return integer
function dither_beyond(start,depth)
	return dither[mid(0,(depth-start)*17\(draw_distance-1-start),16)]
end

-- makes what is drawn next fade in, if it is far enough away.
---@param depth number
function fade_in(depth)
	fillp(depth>fade_start and dither_beyond(fade_start,depth)|0b.111)
end

-- the secondary palette pairs each colour with the fog, so that one
-- fillp mists shapes and textures.
---@param colour integer
function set_fog(colour)
	for i=0,15 do pal(i,i+colour*16,2) end
end

---@param window Window
function clip_to(window)
	local left,top,right,bottom=unpack(window)
	clip(left,top,right-left,bottom-top)
end

-- draws from near to far, through a window that shrinks past each crest
-- and tunnel wall.
---@param edges Edge[]
function draw_surfaces(edges)
	local window,mouth_depth,inside=
		{0,view_top,128,view_bottom},0,edges[1].slice.tunnel
	set_fog(inside and 0 or theme.fog)
	for i=1,draw_distance do
		local near,far=edges[i],edges[i+1]
		local tunnel=near.slice.tunnel
		near.window=window
		if tunnel~=inside then
			inside,near.mouth,mouth_depth=tunnel,tunnel,near.depth
			set_fog(tunnel and 0 or theme.fog)
			if tunnel then window=through_tunnel(window,near) end
		end
		clip_to(window)
		fillp(dither_beyond(fog_start,near.depth)|0b.011)
		if tunnel then
			if mouth_depth>fade_start then fade_in(mouth_depth) end
			local beyond=through_tunnel(window,far)
			draw_tunnel(near,far,window,beyond)
			draw_ground(near,far,window)
			window=beyond
		elseif far.screen_y<window[4] then
			draw_ground(near,far,window)
			window={window[1],window[2],window[3],ceil(far.screen_y)}
		end
		if window[1]>=window[3] or window[2]>=window[4] then return end
	end
	if inside then
		clip_to(window)
		rectfill(0,0,127,127,0)
	end
end

-- draws from far to near, each thing through its own window.
---@param edges Edge[]
function draw_objects(edges)
	for i=draw_distance,2,-1 do
		local edge=edges[i]
		if edge.window and (edge.slice.props[1] or edge.cars or edge.mouth) then
			clip_to(edge.window)
			fade_in(edge.depth)
			if edge.cars then edge.cars.draw(edge,edges[i+1]) end
			if edge.mouth then draw_tunnel_mouth(edge) end
			draw_props(edge)
		end
	end
end

---@param edges Edge[]
function draw_world(edges)
	pal()
	pal(theme.palette,1)
	clip(0,view_top,128,view_bottom-view_top)
	draw_backdrop()
	pal(theme.ground)
	draw_surfaces(edges)
	pal(0)
	draw_objects(edges)
	clip()
	fillp()
end
