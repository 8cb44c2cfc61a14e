-- the title screen. its last rows stay clear for the console's notices.

function open_title()
	track={theme=themes[1],road=road,slot=1}
	set_theme(track.theme)
	build_track(track.road)
	open_record()
	music(theme.tune)
	view_bottom,eye_level,focal_length=104,60,52
	start_parade{rivals[1],rivals[5],rivals[2],{paint=paints[1],model=1}}
end

function draw_title()
	draw_traffic(star,parade)
	sspr(0,24,104,24,13,4)
	sspr(0,0,64,15,32,29)
	rectfill(0,view_bottom,127,127,0)
	print("⬆️🅾️ go   ⬇️ brake   ❎ drift",4,105,6)
	centred("press 🅾️ or ⬆️",112,blink(10))
	if best_lap then centred("best lap here "..lap_time(best_lap),121,13) end
end
