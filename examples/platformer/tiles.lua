-- What each tile of the map is like to touch.

---@class Tile
---@field top number where its solid part begins, in pixels from the top of its cell
---@field bottom number
---@field friction number 1 is ordinary, and 0 never slows anything

---@type table<integer, Tile> by sprite
tiles = {
  [16] = { top = 0, bottom = 8, friction = 1 }, -- turf
  [17] = { top = 0, bottom = 8, friction = 1 }, -- earth
  [18] = { top = 0, bottom = 4, friction = 1 }, -- ledge: the top half
  [19] = { top = 5, bottom = 8, friction = 1 }, -- plank: the bottom third
  [20] = { top = 0, bottom = 8, friction = 0 }, -- ice
  [21] = { top = 0, bottom = 8, friction = 3 }, -- mud
}
local screen_edge = { top = 0, bottom = 8, friction = 0 }

---Finds a tile whose solid part overlaps a box.
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return Tile? tile, number? cell_x, number? cell_y
function tile_in(left, top, right, bottom)
  for row = flr(top / 8), ceil(bottom / 8) - 1 do
    for column = flr(left / 8), ceil(right / 8) - 1 do
      local tile = (column < 0 or column > 15) and screen_edge or tiles[mget(column, row)]
      if tile and top < row * 8 + tile.bottom and bottom > row * 8 + tile.top then
        return tile, column * 8, row * 8
      end
    end
  end
end
