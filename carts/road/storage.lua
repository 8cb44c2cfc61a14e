-- a road as 256 bytes, for the editor to save and hand over: a count of
-- corners, a theme, then five bytes to a corner.

handover=0xc000 -- load() keeps this
most_corners=50

---@param address integer
---@return Corner[] road,Theme theme
function peek_road(address)
	local road={}
	for i=1,min(@address,most_corners) do
		local length,turn,pitch,sides,over=peek(address+i*5-3,5)
		add(road,{ct=mid(1,length,30),tu=(turn-128)/40,pi=(pitch-128)/20,
			bgl=sceneries[sides%16],bgr=sceneries[sides\16],
			bgc=sceneries[over%16],tnl=over>15})
	end
	return road,themes[@(address+1)] or themes[1]
end
