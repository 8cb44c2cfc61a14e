-- reads a stored road: a count of corners, a theme, then five bytes to a
-- corner.

---@param bytes string
---@return Corner[]? road nil for an empty slot
---@return Theme? theme
function road_from(bytes)
	local count,look=ord(bytes,1,2)
	if count<3 then return end
	local road={}
	for i=1,min(count,50) do
		local length,turn,pitch,sides,over=ord(bytes,i*5-2,5)
		add(road,{ct=mid(2,length,30),
			tu=mid(-1,(turn-128)/40,1),pi=mid(-1,(pitch-128)/20,1),
			bgl=sceneries[sides%16],bgr=sceneries[sides\16],
			bgc=sceneries[over%16],tnl=over>15})
	end
	return road,themes[look] or themes[1]
end
