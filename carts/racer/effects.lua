-- noise, smoke and shaking. music has channels 0-2, and effects borrow
-- the drums' channel.

engine_sfx,skid_sfx,grass_sfx,bump_sfx,crash_sfx,
	beep_sfx,go_sfx,lap_sfx,menu_sfx=unpack(split"0,1,2,3,4,5,6,7,8")
finish_tune=32
effect_channel,engine_channel=2,3

shake=0

---@param effect integer
function play(effect)
	sfx(effect,effect_channel)
end

-- the player feels a knock, if it was the player's car that took it.
---@param car Car
---@param effect integer
---@param steps integer
function jolt(car,effect,steps)
	if car==player and screen==race_screen then
		shake=steps
		play(effect)
	end
end

---@param speed number
---@return number revs from 0 to 1
---@return integer gear
function gearbox(speed)
	local gears=min(abs(speed)/full_speed*4.6,4.99)
	return gears%1,gears\1+1
end

-- rewrites the two looping notes of the engine while they play.
---@param revs number
---@param gear integer
function sound_engine(revs,gear)
	local saw,volume=2<<6,3<<9
	local note=flr(4+gear*2+revs*12)+saw+volume
	poke2(0x3200+engine_sfx*68,note,note)
end

function sound_tyres()
	local effect=player.on_grass and player.speed>.05 and grass_sfx
		or player.skidding and skid_sfx
	local playing=stat(46+effect_channel)
	if effect and (playing<0 or playing>menu_sfx) then play(effect) end
end

-- jolts the view, and raises smoke or dust from the player's wheels.
function update_effects()
	shake=max(shake-1)
	eye_level=60+shake%4\2*ceil(shake/8)
	for puff in all(puffs) do
		puff.x+=puff.drift
		puff.y+=rnd(1.2)-.5
		puff.age+=1
		if puff.age>12 then del(puffs,puff) end
	end
	if player.skidding or player.on_grass and player.speed>.05 then
		local side=rnd{-1,1}
		add(puffs,{age=0,y=116,x=64+player.x*5+side*14,
			drift=side*rnd(.8)-player.steer,
			colour=player.on_grass and theme.ground[3] or 6})
	end
end

function draw_puffs()
	for puff in all(puffs) do
		fillp(dither[puff.age+2]|0b.1)
		circfill(puff.x,puff.y,1+puff.age/3,puff.colour)
	end
	fillp()
end
