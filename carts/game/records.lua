-- best laps. a slot is a time, and a checksum of the road it was set on.

record_saves=split"kart8_racer,kart8_racer_2"

-- sets checksum, record_index, and best_lap if the track has one.
function open_record()
	cartdata(record_saves[track.slot\32+1])
	checksum=0
	for corner in all(track.road) do
		checksum=checksum*3+corner.ct+corner.tu
	end
	record_index=track.slot%32*2
	best_lap=dget(record_index+1)==checksum and dget(record_index)
end
