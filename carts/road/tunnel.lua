-- tunnels: their walls, and the hillside around their mouths.

-- the part of a window that shows through the tunnel at an edge.
---@param window Window
---@param edge Edge
---@return Window
function through_tunnel(window,edge)
	local x,y,half=edge.screen_x,edge.screen_y,tunnel_width*edge.scale
	return {
		max(window[1],ceil(x-half)),
		max(window[2],ceil(y-tunnel_height*edge.scale)),
		min(window[3],ceil(x+half)),
		min(window[4],ceil(y))}
end

-- lays a footing, a stripe and lamps over a wall, in upright strips.
---@param near Edge
---@param far Edge
---@param side -1|1
function decorate_wall(near,far,side)
	local from=far.screen_x+side*tunnel_width*far.scale
	local width=near.screen_x+side*tunnel_width*near.scale-from
	local stripe=near.index%2==0 and 7 or theme.kerb
	for x=mid(from,0,127),mid(from+width,0,127),side*2 do
		local along=(x-from)/width
		local y=lerp(far.screen_y,near.screen_y,along)
		local scale=lerp(far.scale,near.scale,along)
		rectfill(x,y-scale*.4,x+side,y,0)
		rectfill(x,y-scale*1.6,x+side,y-scale*1.1,stripe)
		if near.index%4==2 then
			rectfill(x,y-scale*3.3,x+side,y-scale*3.1,10)
		end
	end
end

-- fills the frame between two windows with walls and a roof.
---@param near Edge
---@param far Edge
---@param window Window
---@param beyond Window
function draw_tunnel(near,far,window,beyond)
	local left,top,right,bottom=unpack(window)
	local ribbed,roof=near.index%4==0,beyond[2]-1
	rectfill(left-1,top,beyond[1]-1,bottom,ribbed and 13 or 4)
	rectfill(beyond[3],top,right,bottom)
	rectfill(left,top-1,right,roof,ribbed and 5 or 0)
	if beyond[1]>left then decorate_wall(near,far,-1) end
	if beyond[3]<right then decorate_wall(near,far,1) end
	if near.index%4==2 then
		local x,half=far.screen_x,far.scale
		rectfill(x-half,max(top-1,roof-half/6),x+half,roof,10)
	end
end

---@param edge Edge
function draw_tunnel_mouth(edge)
	local x,foot,scale=edge.screen_x,edge.screen_y,edge.scale
	-- the hill rises out of the distance.
	local summit=min(5+(draw_distance-edge.depth)/4,11)
	pal(theme.cliff)
	for y=max(ceil(foot-summit*scale)),min(ceil(foot),edge.window[4])-1 do
		local height=(foot-y)/scale
		local half=sqrt(summit-height)*9*scale
		local opening=height<tunnel_height and tunnel_width*scale or 0
		if height>summit-1.5 then
			rectfill(x-half,y,x+half,y,4)
		elseif height%1>.3 then
			-- plain strata, as a whole screen of texture would be too slow.
			rectfill(x-half,y,x-opening,y,1+height\1%2)
			rectfill(x+opening,y,x+half,y)
		else
			texture_row(x-half,x-opening,y,x,height,scale*3)
			texture_row(x+opening,x+half,y,x,height,scale*3)
		end
	end
	pal(0)
	draw_scenery(portal,x,foot,scale)
end
