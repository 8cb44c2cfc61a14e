-- pieces to build roads from. each returns a list of corners, with
-- scenery to the left and right.

---@param length integer
---@param left? Scenery
---@param right? Scenery
---@param over? Scenery
---@return Corner[]
function straight(length,left,right,over)
	return {{ct=length,tu=0,bgl=left,bgr=right,bgc=over}}
end

-- signs line its outside.
---@param length integer
---@param turn number
---@param inside? Scenery
---@return Corner[]
function bend(length,turn,inside)
	return {{ct=length,tu=turn,
		bgl=turn>0 and bg_sign or inside,
		bgr=turn<0 and bg_sign or inside}}
end

---@param length integer
---@param turn number
---@param inside? Scenery
---@return Corner[]
function s_bend(length,turn,inside)
	return join{bend(length,turn,inside),bend(length,-turn,inside)}
end

-- eases from level to its steepest and back. a negative rise falls.
---@param length integer
---@param rise number
---@param turn number
---@param left? Scenery
---@param right? Scenery
---@return Corner[]
function hill(length,rise,turn,left,right)
	return {
		{ct=length\2,tu=turn,bgl=left,bgr=right},
		{ct=length\2,tu=turn,pi=-rise,bgl=left,bgr=right}}
end

---@param count integer
---@param rise number
---@param left? Scenery
---@param right? Scenery
---@return Corner[]
function rolling_hills(count,rise,left,right)
	local hills={}
	for i=1,count*2 do
		add(hills,hill(4,i%2==1 and rise or -rise,0,left,right))
	end
	return join(hills)
end

-- puts pieces underground.
---@param pieces Corner[][]
---@return Corner[]
function tunnel(pieces)
	local corners=join(pieces)
	for corner in all(corners) do corner.tnl=true end
	return corners
end

---@param pieces Corner[][]
---@return Corner[]
function join(pieces)
	local corners={}
	for piece in all(pieces) do
		for corner in all(piece) do add(corners,corner) end
	end
	return corners
end
