-- music has channels 0-2, and effects borrow the drums' channel.

engine_sfx,skid_sfx,grass_sfx,bump_sfx,crash_sfx,beep_sfx,go_sfx,lap_sfx,
	hop_sfx,charge_sfx,boost_sfx,drift_sfx=unpack(split"0,1,2,3,4,5,6,7,60,61,62,63")
effect_channel,engine_channel=2,3

-- only a player's car is heard.
---@param car Car
---@param effect integer
---@param ... integer the first note, and how many
function play_for(car,effect,...)
	if car.player and not has_finished(car) then sfx(effect,effect_channel,...) end
end

-- rewrites the two looping notes of the engine while they play. two players
-- have one each.
function sound_engines()
	for i=0,1 do
		local car=players[i+1] or player
		local gears=(car.revs or abs(car.speed))*11
		local saw,volume=2<<6,3<<9
		poke2(0x3200+engine_sfx*68+i*2,flr(6+gears\1*2+gears%1*12)+saw+volume)
	end
end

-- a drift's hiss rises with its charge.
---@param car Car
function sound_tyres(car)
	local playing=stat(46+effect_channel)
	if playing>=0 and playing<=lap_sfx or playing>=hop_sfx then return end
	if car.drift~=0 then
		play_for(car,drift_sfx,charge_level(car)*8,4)
	elseif car.on_grass and car.speed>.05 then
		play_for(car,grass_sfx)
	elseif car.skidding then
		play_for(car,skid_sfx)
	end
end
