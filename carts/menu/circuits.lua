-- endless circuits, each grown from a seed.

circuit_corners,corner_length=48,4

-- smooth noise from -1 to 1, flat where the starting grid stands.
---@param stride integer corners between random values
---@return number[]
function noise(stride)
	local values,from,to={},0,0
	for i=0,circuit_corners do
		if i%stride==0 then
			from,to=to,i>0 and i<circuit_corners-stride and rnd(2)-1 or 0
		end
		add(values,lerp(from,to,.5-cos(i%stride/stride/2)/2))
	end
	return values
end

-- shares the gap between a path's ends among its steps. that alters
-- their lengths, so keep only the new headings, and go round again.
---@param headings number[]
function close_position(headings)
	for pass=1,12 do
		local gap=trace_path(headings)[circuit_corners]
		for i,heading in ipairs(headings) do
			local wanted=atan2(cos(heading)-gap.x/circuit_corners,
				sin(heading)+gap.y/circuit_corners)
			headings[i]+=(wanted-heading+.5)%1-.5
		end
	end
end

-- a noise curve, closed into a loop either way or a figure of eight.
---@return number[] headings
function circuit_headings()
	local turns,headings,kinks=flr(rnd(3))-1,noise(4),noise(2)
	for i=1,#headings do
		headings[i]=headings[i]*.27+kinks[i]*.07
		if turns==0 then
			-- swing out one way, then back.
			headings[i]=headings[i]*.7+cos((i-1)/circuit_corners)*.38
		end
	end
	headings=close_angle(headings,turns)
	close_position(headings)
	return headings
end

---@param seed integer
---@return Track
function generate_circuit(seed)
	srand(seed)
	local look,road=themes[seed%4+1],{} -- the first four have flora
	local headings,pitches=circuit_headings(),noise(2)
	local tunnel_start,left,right,over=8+flr(rnd(30))
	local tunnel_end=tunnel_start+3+rnd(5)
	for i=1,circuit_corners do
		if i%4==1 then
			left,right=rnd(look.flora),rnd(look.flora)
			over=i>1 and rnd()<.15 and look.gantry or nil
		end
		local radians=(headings[i+1]-headings[i])*6.283
		local turn=radians/(corner_length*slices_per_ct*curve_per_tu)
		add(road,{ct=corner_length,tu=turn,pi=pitches[i]*.8,
			tnl=i>=tunnel_start and i<tunnel_end,bgc=over,
			bgl=turn>.3 and scenery_named"sign" or left,
			bgr=turn<-.3 and scenery_named"sign" or right})
	end
	return {name="circuit "..digits(seed,4),seed=seed,
		theme=look,road=road,slot=8+seed%24}
end
