pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- kart8 racer: the results
-- start racer.p8

#include road/props.lua
#include road/track.lua
#include road/view.lua
#include road/backdrop.lua
#include road/ground.lua
#include road/tunnel.lua
#include road/cars.lua
#include road/text.lua
#include road/buttons.lua

#include game/stash.lua
#include game/session.lua
#include game/medals.lua
#include game/parade.lua
#include game/cards.lua

#include results/tables.lua
#include results/podium.lua

function _init()
	join_game()
	theme=game.track.theme
	build_track(game.track.road)
	start_parade(game.entrants)
	music(theme.tune)
	if game.mode=="cup" then
		score_race()
		if is_last_round() then award_medal() end
	end
	show(result_screen)
end

function _update60()
	update_parade()
	update_screen()
end

function _draw()
	draw_traffic(star,screen==podium_screen and {} or parade)
	screen.draw()
end
