-- best laps. cartdata holds pairs: a time, and a checksum of the road
-- that it was set on.

function open_record()
	record_slot=2*(track.seed and 8+track.seed%24 or choice%8)
	checksum=0
	for corner in all(track.road) do
		checksum=checksum*3+corner.ct+corner.tu
	end
	best_lap=dget(record_slot+1)==checksum and dget(record_slot)
end

---@param seconds number
---@return boolean? is_record
function offer_record(seconds)
	if best_lap and seconds>=best_lap then return end
	best_lap=seconds
	dset(record_slot,seconds)
	dset(record_slot+1,checksum)
	return true
end
