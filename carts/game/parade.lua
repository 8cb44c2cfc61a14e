-- cars that cruise behind the menus, with none of the race's physics.

---@param entrants Entrant[] the last is followed
function start_parade(entrants)
	parade={}
	for i,entrant in ipairs(entrants) do
		local ahead=#entrants-i
		star=add(parade,{paint=entrant.paint,model=entrant.model,
			ahead=ahead,x=0,z=ahead*2.2-8,yaw=0,pan=0})
	end
end

function update_parade()
	for car in all(parade) do
		local phase,curve=t()/9+car.ahead*.38,slice_at(car.z+4).curve
		local line=mid(-2.2,curve*22+sin(phase)*min(.5+car.ahead,1.6),2.2)
		advance(car,.3+cos(phase)*min(car.ahead,2)*.004)
		car.z%=lap_length
		car.x=lerp(car.x,line,.05)
		car.yaw=lerp(car.yaw,curve*12,.1)
	end
end
