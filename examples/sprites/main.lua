-- A garden to walk round: the map is the scenery, and sprite flags say what each tile is like.

solid_flag = 0
overhead_layer = 1 << 1 -- flag 1, as the bit that map takes
garden_width, garden_height = 24 * 8, 20 * 8
standing_sprite, flower_sprite, grass_sprite = 1, 18, 16

snail = { x = 76, y = 60, faces_left = false, stride = 0 }
flowers_eaten = 0

---@param x number
---@param y number
---@return boolean
local function is_solid(x, y)
  return fget(mget(x / 8, y / 8), solid_flag)
end

---Only the snail's foot collides, so that its shell can overlap what is behind it.
---@param dx number
---@param dy number
local function try_move(dx, dy)
  local left, top = snail.x + dx + 1, snail.y + dy + 4
  local right, bottom = left + 5, top + 3
  if not (is_solid(left, top) or is_solid(right, top) or is_solid(left, bottom) or is_solid(right, bottom)) then
    snail.x += dx
    snail.y += dy
  end
end

local function eat()
  local column, row = (snail.x + 4) / 8, (snail.y + 5) / 8
  if mget(column, row) == flower_sprite then
    mset(column, row, grass_sprite)
    flowers_eaten += 1
  end
end

function _update()
  local dx, dy = tonum(btn(➡️)) - tonum(btn(⬅️)), tonum(btn(⬇️)) - tonum(btn(⬆️))
  -- One axis at a time, to slide along walls.
  try_move(dx, 0)
  try_move(0, dy)
  if dx ~= 0 then snail.faces_left = dx < 0 end
  snail.stride = (dx ~= 0 or dy ~= 0) and (snail.stride + 0.25) % 2 or 0
  eat()
end

function _draw()
  cls(3)
  camera(mid(0, snail.x - 60, garden_width - 128), mid(0, snail.y - 60, garden_height - 128))
  -- The pond's ripples are the only lavender on the map, so swapping that colour makes them glint.
  pal(13, time() % 1 < 0.5 and 7 or 6)
  map()
  pal()
  spr(standing_sprite + flr(snail.stride), snail.x, snail.y, 1, 1, snail.faces_left)
  map(0, 0, 0, 0, 24, 20, overhead_layer)
  camera()
  rrectfill(2, 2, 25, 12, 2, 1)
  spr(flower_sprite, 4, 4)
  print(flowers_eaten, 15, 6, 7)
end
