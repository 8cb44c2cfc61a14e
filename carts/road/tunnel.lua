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

-- fills the frame between two windows with walls and a roof.
---@param index integer
---@param window Window
---@param beyond Window
---@param far Edge
function draw_tunnel(index,window,beyond,far)
	local left,top,right,bottom=unpack(window)
	local ribbed,roof=index%4==0,beyond[2]-1
	rectfill(left-1,top,beyond[1]-1,bottom,ribbed and 13 or 4)
	rectfill(beyond[3],top,right,bottom)
	rectfill(left,top-1,right,roof,ribbed and 5 or 0)
	if index%4==2 then
		for side=-2,2,4 do
			local x,half=far.screen_x+side*far.scale,far.scale/3
			rectfill(x-half,max(top-1,roof-half/2),x+half,roof,10)
		end
	end
end

portal={blocks=blocks{
	"-4.9,5.1,4.9,4.2,6","-5.2,5.4,5.2,5.1,7",
	"-4.9,4.4,-4,0,6","4,4.4,4.9,0,6",
	"-4.9,1.2,-4,.6,10","4,1.2,4.9,.6,10",
	"-4.9,.6,-4,0,0","4,.6,4.9,0,0"}}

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
		else
			texture_row(x-half,x-opening,y,x,height,scale*3)
			texture_row(x+opening,x+half,y,x,height,scale*3)
		end
	end
	pal(0)
	draw_scenery(portal,x,foot,scale)
end
