-- the ghost of your best lap, kept in this cart's rom after the cars.

ghost_size,ghost_address,most_samples=688,0x4300,226

-- sets ghost_time if this road has a ghost.
function open_ghost()
	local slot=track.slot
	ghost_rom=0x1800+(slot>31 and slot%16 or slot>7 and 12+slot%4 or slot)*ghost_size
	sample_steps=lap_length\40+1
	reload(ghost_address,ghost_rom,ghost_size)
	ghost_time=@ghost_address==1 and $(ghost_address+2)==checksum
		and $(ghost_address+6)
	ghost={paint=split"7,6,7",yaw=0,draw=draw_ghost}
end

---@param car Car
function record_trail(car)
	if car.steps%sample_steps==0 and #car.trail<most_samples then
		add(car.trail,{car.z,car.x})
	end
	car.steps+=1
end

---@param car Car
---@param seconds number the lap that it has just finished
function offer_ghost(car,seconds)
	-- the last sample lies past the line.
	add(car.trail,{lap_length+car.z+(-car.steps)%sample_steps*car.speed,car.x})
	if #car.trail<=most_samples and seconds<(ghost_time or 32767) then
		ghost_time=seconds
		poke(ghost_address,1,car.model)
		poke4(ghost_address+2,checksum,seconds)
		for i,sample in ipairs(car.trail) do
			poke2(ghost_address+7+i*3,sample[1]*4)
			poke(ghost_address+9+i*3,sample[2]*12+128)
		end
		cstore(ghost_rom,ghost_address,ghost_size)
	end
	car.trail,car.steps={},0
end

-- puts the ghost where it was at this moment of its lap.
---@return Car? ghost nil once it has finished
function place_ghost()
	if not ghost_time or clock-player.time>ghost_time-.05 then return end
	local along=max(player.steps-1)/sample_steps
	local address=ghost_address+10+along\1*3
	local x,next_x=@(address+2),@(address+5)
	ghost.z=lerp(%address,%(address+3),along%1)/4
	ghost.x=(lerp(x,next_x,along%1)-128)/12
	ghost.model,ghost.yaw=@(ghost_address+1),slice_at(ghost.z).curve*16
	return ghost
end

---@param ... any as for draw_car
function draw_ghost(...)
	fillp(0x5a5a|0b.111)
	draw_car(...)
	fillp()
end
