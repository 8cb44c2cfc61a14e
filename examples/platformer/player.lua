-- A player is 6 by 8 pixels, with a hitbox for each side. The box that touches a tile says which way to push.

---@class Player
---@field number integer whose buttons it obeys
---@field x number
---@field y number
---@field dx number pixels in each physics step
---@field dy number
---@field floor Tile? what it is standing on
---@field faces_left boolean
---@field score integer

-- No step moves as much as a pixel, so the feet and head, a pixel narrower than the body, never catch on a wall.
local gravity, jump_speed, top_speed, fall_speed = 0.01, 0.76, 0.35, 0.9
local grip = 0.035
local head, feet = { 1, 0, 5, 4 }, { 1, 4, 5, 8 }
local left_side, right_side = { 0, 2, 3, 6 }, { 3, 2, 6, 6 }

---@param number integer
---@param x number
---@param y number
---@return Player
function make_player(number, x, y)
  return { number = number, x = x, y = y, dx = 0, dy = 0, faces_left = x > 64, score = 0 }
end

---@param player Player
---@param box number[] left, top, right and bottom
---@return Tile? tile, number? cell_x, number? cell_y
local function touch(player, box)
  return tile_in(player.x + box[1], player.y + box[2], player.x + box[3], player.y + box[4])
end

---@param player Player
local function hit_walls(player)
  for side in all({ left_side, right_side }) do
    local tile, cell_x = touch(player, side)
    if tile then
      player.x, player.dx = side == left_side and cell_x + 8 or cell_x - 6, 0
      -- A wall slows a fall, but does not spoil a jump.
      if player.dy > 0 then player.dy *= 1 - grip * tile.friction end
    end
  end
end

---@param player Player
local function hit_floor_or_ceiling(player)
  local is_falling = player.dy > 0
  local tile, _, cell_y = touch(player, is_falling and feet or head)
  player.floor = is_falling and tile or nil
  if tile then
    player.y, player.dy = cell_y + (is_falling and tile.top - 8 or tile.bottom), 0
    player.dx *= 1 - grip * tile.friction
  end
end

---@param player Player
local function obey_buttons(player)
  local push = tonum(btn(➡️, player.number)) - tonum(btn(⬅️, player.number))
  local is_on_ice = player.floor and player.floor.friction == 0
  player.dx = mid(-top_speed, player.dx + push * (is_on_ice and 0.003 or 0.011), top_speed)
  if push ~= 0 then player.faces_left = push < 0 end
  if player.floor and btnp(🅾️, player.number) then
    player.dy = -jump_speed
    sfx(1)
  end
end

---One small, fixed step of physics.
---@param player Player
function step_player(player)
  obey_buttons(player)
  player.dy = min(player.dy + gravity, fall_speed)
  player.x += player.dx
  player.y += player.dy
  hit_walls(player)
  hit_floor_or_ceiling(player)
end

---@param player Player
function draw_player(player)
  local is_striding = not player.floor or abs(player.dx) > 0.05 and player.x % 8 < 4
  spr(1 + player.number * 2 + tonum(is_striding), player.x - 1, player.y, 1, 1, player.faces_left)
end
