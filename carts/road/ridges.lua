-- paints a theme's two ridges, once, on a spare sheet.

---@param ridge Ridge
---@param x number
function paint_peak(ridge,x)
	local summit=flr(32-ridge.height*(.4+rnd(.6)))
	local half=ridge.top*(.5+rnd())
	local left,right,crease=x-half,x+half,x
	for y=summit,31 do
		rectfill(left,y,right,y,ridge.dark)
		rectfill(left,y,crease,y,ridge.light)
		-- snow tapers down the crease.
		local snow=min((17-y+rnd(3))/7,1)
		if ridge.snowy and snow>0 then
			rectfill(crease,y,lerp(crease,right,snow),y,6)
			rectfill(crease,y,lerp(crease,left,snow),y,7)
		end
		if ridge.windows and y%2==0 and y>summit then
			pset(left+1+rnd(half)\1*2,y,ridge.windows)
		end
		left-=rnd(ridge.spread*2)
		right+=rnd(ridge.spread*2)
		crease=mid(left,crease+rnd(3)-1.6,right)
	end
end

-- each ridge is 256 pixels long, kept as two strips of 128x32. the
-- first and last passes wrap the peaks that cross its ends.
---@param chosen Theme
function set_theme(chosen)
	theme=chosen
	poke(0x5f55,ridge_sheet)
	cls()
	for layer,ridge in ipairs{theme.far,theme.near} do
		for pass=-1,2 do
			camera(pass*128,64-layer*64-pass%2*32)
			srand(layer)
			for i=1,ridge.count do
				paint_peak(ridge,(i-rnd())*256/ridge.count)
			end
		end
	end
	camera()
	poke(0x5f55,0x60)
end
