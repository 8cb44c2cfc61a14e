-- two stand-ins for a player. like one, they have only whole key presses.

local function keys(steer)
	return steer>.35 and 1 or steer<-.35 and -1 or 0
end

-- follows the racing line, and never lifts, brakes or drifts.
function steerer(car)
	local line=racing_line(car,slice_at(car.z+5).curve)
	return keys(pull_on(car)/models[car.model].grip+(line-car.x)*.8),1,false
end

-- drifts every bend, and brakes for those that are too tight even so.
function expert(car)
	car.flair=99
	local steer,pedal,hopping=computer_controls(car)
	return keys(steer),pedal,hopping
end
