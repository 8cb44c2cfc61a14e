-- the frame of a menu.

---@param text string
function draw_hints(text)
	rectfill(0,119,127,127,0)
	centred(text,121,6)
end

---@param heading string
---@param bottom integer
function draw_card(heading,bottom)
	panel(6,3,121,bottom)
	rectfill(7,4,120,12,8)
	print(heading,11,6,7)
end
