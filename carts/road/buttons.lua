-- the buttons, as menus read them.

---@param less integer
---@param more integer
---@param player? integer
---@return -1|0|1
function pressed(less,more,player)
	return tonum(btnp(more,player))-tonum(btnp(less,player))
end

-- a step along a list that goes round at its ends.
---@param place integer
---@param step integer
---@param count integer
---@return integer
function wrap(place,step,count)
	return (place+step-1)%count+1
end

-- up counts too, so that the arrows alone are enough.
---@return boolean
function confirmed()
	return btnp(🅾️) or btnp(⬆️)
end
