-- the data that the other carts get from this one, as they have no room
-- for its source.

-- your own roads follow the designed tracks.
function list_own_roads()
	for own=1,#road_slots do
		add(tracks,{name="your road "..own,own=own,slot=4+own,bytes=read_slot(own)})
	end
end

function stash_catalogue()
	for listing in all(tracks) do listing.theme=themes[listing.look] end
	list_own_roads()
	stash({dither,start_gantry,portal,models,classes,cups,rivals,paints,
		sceneries,themes,tracks},catalogue_address,game_address)
end
