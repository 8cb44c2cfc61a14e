-- where your own roads are kept. each has a cartdata to itself.

road_slots=split"kart8_road_editor,kart8_road_editor_2,kart8_road_editor_3"
saved_road=0x5e00 -- cartdata's memory

-- leaves the slot open for saving.
---@param number integer
---@return string bytes
function read_slot(number)
	cartdata(road_slots[number])
	return chr(peek(saved_road,256))
end
