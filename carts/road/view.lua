-- the camera, and the walk along the road that draws it.

focal_length=75
eye_height=2.3
eye_level=60 -- the horizon on the flat
chase=3 -- slices from eye to subject
draw_distance=48
fog_start,fade_start=20,36

eye_x,eye_z,pan=0,0,0
road_edges={} -- filled again each frame

-- dither[n] has n of 16 bits set.
dither=split("0x8000,0x8020,0xa020,0xa0a0,0xa4a0,0xa4a1,0xa5a1,0xa5a5,"
	.."0xe5a5,0xe5b5,0xf5b5,0xf5f5,0xfdf5,0xfdf7,0xfff7,0xffff")
dither[0]=0

-- puts the eye behind a subject.
---@param z number
---@param x number
function follow(z,x)
	local moved=(z-chase-eye_z+lap_length/2)%lap_length-lap_length/2
	pan=(pan+slice_at(z).curve*moved*40)%1024
	eye_x,eye_z=x,(z-chase)%lap_length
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
-- sets horizon as well.
---@return Edge[]
function project_edges()
	local part,first,drop=eye_z%1,slice_at(eye_z),drop_to_subject()
	-- the eye tips with the hills.
	local tilt=drop*.6
	horizon=eye_level-tilt/chase*focal_length
	local heading=-first.curve*part
	local x=-eye_x-heading*part/2
	local y=eye_height+tilt-drop-first.slope*part
	for i=0,draw_distance do
		local index=(eye_z\1+i)%lap_length
		local slice,depth=slices[index],i-part
		local scale=focal_length/max(depth,.2)
		local edge=road_edges[i+1] or add(road_edges,{})
		edge.slice,edge.index,edge.depth,edge.x,edge.y=slice,index,depth,x,y
		edge.scale,edge.screen_x,edge.screen_y=scale,64+x*scale,horizon+y*scale
		edge.window,edge.mouth,edge.cars=false,false,false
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
	local window,mouth_depth,inside={0,0,128,128},0,edges[1].slice.tunnel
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
			draw_tunnel(near.index,window,beyond,far)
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
		local props=edge.slice.props
		if edge.window and (props[1] or edge.cars or edge.mouth) then
			clip_to(edge.window)
			fade_in(edge.depth)
			if edge.cars then draw_cars(edge,edges[i+1]) end
			if edge.mouth then draw_tunnel_mouth(edge) end
			for prop in all(props) do
				draw_scenery(prop.kind,edge.screen_x+prop.x*edge.scale,
					edge.screen_y,edge.scale,prop.x>0)
			end
		end
	end
end

---@param cars Car[]
function draw_world(cars)
	local edges=project_edges()
	pal()
	pal(theme.palette,1)
	draw_backdrop()
	pal(theme.ground)
	draw_surfaces(edges)
	pal(0)
	park_cars(cars,edges)
	draw_objects(edges)
	clip()
	fillp()
end
