-- smoke, sparks and flames. they follow from the clock, and keep no state.

spark_colours=split"12,10,8" -- for each level of charge

---@param car Car
---@param x number
---@param y number
---@param scale number
function draw_smoke(car,x,y,scale)
	for i=0,5 do
		local age,side=(clock*3+i*.17)%1,i%2*2-1
		fillp(dither[flr(4+age*11)]|0b.1)
		circfill(x+(side*(.55+age*.2)-car.steer*age*.4)*scale,
			y+(i%3-1.5)*age*scale/7,(.05+age*.16)*scale,
			car.on_grass and theme.ground[3] or 6)
	end
	fillp()
end

---@param level integer
---@param x number
---@param y number
---@param scale number
function draw_sparks(level,x,y,scale)
	for i=0,5+level*4 do
		local age,side=(clock*5+i*.37)%1,i%2*2-1
		local wheel,angle=x+side*.6*scale,i*.113%.26-.07
		local reach=scale*(.35+level*.15)*age
		local dx,dy=side*cos(angle)*reach,sin(angle)*reach
		line(wheel+dx/2,y+dy/2,wheel+dx,y+dy,spark_colours[level])
		if i<2 then circfill(wheel,y,scale*(.08+age*.08)) end
		pset(wheel+dx,y+dy,7)
	end
end

---@param x number
---@param y number
---@param scale number
function draw_flames(x,y,scale)
	local size=scale*(.15+clock*20%1*.08)
	for side=-1,1,2 do
		for i,colour in ipairs{8,10,7} do
			circfill(x+side*.28*scale,y-i*size/6,size*(1.3-i*.3),colour)
		end
	end
end

-- a car in the race, with all that its driving throws up.
---@param car Car
---@param x number
---@param y number
---@param scale number
---@param yaw number
function draw_racer(car,x,y,scale,yaw)
	local lift=-sin(car.air/hop_steps/2)*.3+(car.on_grass and car.z*2\1%2*.04 or 0)
	if car.air>0 then ovalfill(x-scale*.7,y-scale/6,x+scale*.7,y,0) end
	-- one that is close behind must not hide you.
	if car.depth<2.5 then fillp(0x5a5a|0b.111) end
	draw_car(car,x,y-lift*scale,scale,yaw)
	fade_in(car.depth)
	if scale<5 or car.air>0 then return end
	if charge_level(car)>0 then
		draw_sparks(charge_level(car),x,y,scale)
	elseif car.drift~=0 or car.skidding or car.on_grass and car.speed>.05 then
		draw_smoke(car,x,y,scale)
	end
	if car.boost>0 then draw_flames(x,y,scale) end
end
