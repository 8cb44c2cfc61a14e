-- draws scenery.

-- draws scenery with its foot at x,y and scale pixels to a unit.
---@param kind Scenery
---@param x number
---@param y number
---@param scale number
---@param mirrored? boolean
function draw_scenery(kind,x,y,scale,mirrored)
	for block in all(kind.blocks) do
		local left,top,right,bottom,colour=unpack(block)
		rectfill(x+left*scale,y-top*scale,
			x+right*scale,y-bottom*scale,colour)
	end
	if kind.sprite then
		local sx,sy,w,h=unpack(kind.sprite)
		local zoom=kind.grain*scale
		local foot=y-(kind.lift or 0)*scale
		local left,top=flr(x-w*zoom/2),flr(foot-h*zoom)
		sspr(sx,sy,w,h,left,top,ceil(x+w*zoom/2)-left,
			ceil(foot)-top,mirrored and not kind.lettered)
	end
end

-- what has been passed melts away, or it would hide the car.
---@param edge Edge
function draw_props(edge)
	local passed=flr((chase-edge.depth)*24)
	if passed>8 then return end
	if passed>0 then fillp(dither[passed+7]|0b.111) end
	for prop in all(edge.slice.props) do
		draw_scenery(prop.kind,edge.screen_x+prop.x*edge.scale,
			edge.screen_y,edge.scale,prop.x>0)
	end
end
