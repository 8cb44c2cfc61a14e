pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- kart8 racer: the menu
-- start racer.p8

#include road/props.lua
#include road/track.lua
#include road/view.lua
#include road/backdrop.lua
#include road/ground.lua
#include road/tunnel.lua
#include road/cars.lua
#include road/text.lua
#include road/ridges.lua
#include road/plan.lua
#include road/minimap.lua
#include road/buttons.lua
#include road/storage.lua

#include game/stash.lua
#include game/session.lua
#include game/records.lua
#include game/medals.lua
#include game/parade.lua
#include game/cards.lua

#include menu/circuits.lua
#include menu/listings.lua
#include menu/entry.lua
#include menu/lists.lua
#include menu/garage.lua
#include menu/track_choice.lua
#include menu/cup_choice.lua
#include menu/modes.lua

function _init()
	join_game()
	first_own=#tracks-own_slots+1
	open_medals()
	menuitem(1,"main menu",function() go_to_step(0) end)
	open_menu(stat(6))
end

function _update60()
	update_parade()
	update_screen()
end

function _draw()
	draw_traffic(star,parade)
	screen.draw()
end
