-- the tracks on offer: the designed ones, your own roads, then a circuit.

own_slots=3

---@param name? string
---@return Scenery?
function scenery_named(name)
	for kind in all(sceneries) do
		if kind.name==name then return kind end
	end
end

---@param text string a line to a corner
---@return Corner[]
function parse_road(text)
	local road={}
	for row in all(split(text,"\n")) do
		local length,turn,pitch,left,right,over=unpack(split(row," "))
		if pitch then
			add(road,{ct=length,tu=turn,pi=pitch,tnl=left=="tunnel",
				bgl=scenery_named(left),bgr=scenery_named(right),bgc=scenery_named(over)})
		end
	end
	return road
end

-- builds a track behind the menus. an empty slot leaves the last one there.
---@param number integer
function choose_track(number)
	game.choice=number
	listing=tracks[number] or generate_circuit(game.seed)
	if listing.own then listing.road,listing.theme=road_from(listing.bytes) end
	if not listing.road then return end
	if type(listing.road)=="string" then listing.road=parse_road(listing.road) end
	track=listing
	if theme~=track.theme then
		set_theme(track.theme)
		music(theme.tune)
	end
	build_track(track.road)
	plan_minimap()
	open_record()
	start_parade{rivals[1],rivals[2],player_entrant(1)}
end

---@return boolean?
function is_locked()
	return listing.secret and not has_sun_medal()
end
