-- turns a road, which is a list of corners, into short slices.

slices_per_ct=4
curve_per_tu=1/8
-- slices before the start line, so the grid is on corner one.
grid_length=20

-- these three are half widths.
road_width,kerb_width,tunnel_width=3.2,3.6,4
tunnel_height=4.2

---@param from number
---@param to number
---@param amount number
---@return number
function lerp(from,to,amount)
	return from+(to-from)*amount
end

---@param z number slices past the start line
---@return Slice
function slice_at(z)
	return slices[z\1%lap_length]
end

---@param props Prop[]
---@param index integer
---@param kind? Scenery
---@param side -1|0|1
function place_prop(props,index,kind,side)
	if kind and index%kind.every==0 then
		local x=(kind.offset or 0)+rnd(kind.scatter or 0)
		add(props,{kind=kind,x=side*x})
	end
end

-- sets slices and lap_length.
---@param road Corner[]
function build_track(road)
	slices,lap_length={},0
	for corner in all(road) do
		lap_length+=corner.ct*slices_per_ct
	end
	-- the scenery is scattered the same way each time.
	local luck=rnd(-1)
	srand(1)
	local index,curve=-grid_length,road[#road].tu*curve_per_tu
	for i,corner in ipairs(road) do
		local length=corner.ct*slices_per_ct
		local pitch,next_pitch=corner.pi or 0,road[i%#road+1].pi or 0
		for along=0,length-1 do
			local props={}
			if not corner.tnl then
				place_prop(props,index,corner.bgl,-1)
				place_prop(props,index,corner.bgr,1)
				place_prop(props,index,corner.bgc,0)
			end
			-- bends tighten gradually.
			curve+=(corner.tu*curve_per_tu-curve)/4
			slices[index%lap_length]={
				curve=curve,tunnel=corner.tnl or false,props=props,
				slope=lerp(pitch,next_pitch,along/length)/2}
			index+=1
		end
	end
	if not slices[0].tunnel then
		slices[0].props={{kind=start_gantry,x=0}}
	end
	srand(luck)
end
