pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- kart8 road editor
-- build a road, then race it

#include road/scenery.lua
#include road/themes.lua
#include road/track.lua
#include road/first_road.lua
#include road/view.lua
#include road/backdrop.lua
#include road/ground.lua
#include road/tunnel.lua
#include road/cars.lua
#include road/minimap.lua
#include road/text.lua
#include road/storage.lua
#include editor/document.lua
#include editor/export.lua
#include editor/fields.lua
#include editor/menu.lua
#include editor/preview.lua

function _init()
	-- the sprites and the map are the racer's.
	reload(0,0,0x3000,"racer.p8")
	cartdata"kart8_road_editor"
	first_road=road
	if @saved_road>=fewest_corners then
		open_road(peek_road(saved_road))
	else
		open_first_road()
	end
end

function _update()
	update_preview()
	if menu_row then update_menu() else update_fields() end
end

function _draw()
	draw_preview()
	draw_fields()
	if menu_row then draw_menu() end
	draw_status()
end
