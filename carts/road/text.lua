-- text that reads on any picture.

big="\^w\^t"

---@param text string|number
---@param x number
---@param y number
---@param colour? integer
---@param align? number 0 left, .5 centre, 1 right
function label(text,x,y,colour,align)
	if align then x-=print(text,0,-20)*align end
	print("\^o0ff"..text,x,y,colour or 7)
end

---@param text string
---@param y number
---@param colour? integer
function centred(text,y,colour)
	label(text,64.5,y,colour,.5)
end

---@param left number
---@param top number
---@param right number
---@param bottom number
function panel(left,top,right,bottom)
	rectfill(left,top,right,bottom,0)
	rect(left+1,top+1,right-1,bottom-1,13)
end

-- the last few digits of a number.
---@param number number
---@param count integer
---@return string
function digits(number,count)
	return sub("000"..flr(number),-count)
end

---@param seconds? number
---@return string
function lap_time(seconds)
	if not seconds then return "-:--.--" end
	return seconds\60 ..":"..digits(seconds%60,2).."."..digits(seconds%1*100,2)
end

---@param colour integer
---@return integer
function blink(colour)
	return t()%1<.7 and colour or 7
end
