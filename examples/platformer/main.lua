-- Two players race for coins against the clock. ⬅️ and ➡️ run, and 🅾️ jumps.

steps_per_frame = 4
round_frames = 45 * 60
coin_return_frames = 5 * 60
coin_sprite = 5
scenery_layer = 1 -- the players and coins on the map lack flag 0, and only mark where to start
teams = { [0] = { name = "gold", colour = 10 }, { name = "pink", colour = 14 } }

function _init()
  poke(0x5f5c, 255) -- holding 🅾️ does not jump again
  players, coins, frames_left = {}, {}, round_frames
  for column = 0, 15 do
    for row = 0, 15 do
      local sprite, x, y = mget(column, row), column * 8, row * 8
      if sprite == coin_sprite then add(coins, { x = x, y = y, away = 0 }) end
      if sprite == 1 or sprite == 3 then add(players, make_player(flr(sprite / 2), x + 1, y)) end
    end
  end
end

---@param coin {x: number, y: number, away: integer}
local function update_coin(coin)
  coin.away = max(coin.away - 1, 0)
  if coin.away > 0 then return end
  -- In a dead heat, both score.
  for player in all(players) do
    if abs(player.x - 1 - coin.x) < 6 and abs(player.y - coin.y) < 7 then
      player.score += 1
      coin.away = coin_return_frames
      sfx(0)
    end
  end
end

function _update60()
  if frames_left == 0 then
    if btnp(❎, 0) or btnp(❎, 1) then _init() end
    return
  end
  frames_left -= 1
  for _ = 1, steps_per_frame do foreach(players, step_player) end
  foreach(coins, update_coin)
end

---@return string
function verdict()
  local first, second = unpack(players)
  if first.score == second.score then return "a draw" end
  return teams[(first.score > second.score and first or second).number].name .. " wins!"
end

---@param text string|number
---@param y number
---@param colour integer
local function print_centred(text, y, colour)
  print(text, 64 - print(text, 0, -20) / 2, y, colour)
end

local function draw_scores()
  rectfill(0, 0, 127, 8, 0)
  for player in all(players) do
    local team = teams[player.number]
    print(team.name .. " " .. player.score, 3 + player.number * 95, 2, team.colour)
  end
  print_centred(ceil(frames_left / 60), 2, frames_left < 600 and 8 or 7)
  if frames_left == 0 then
    rrectfill(26, 50, 76, 26, 3, 0)
    print_centred(verdict(), 55, 7)
    print_centred("❎ to play again", 66, 6)
  end
end

function _draw()
  cls(1)
  circfill(100, 26, 7, 13)
  circfill(97, 24, 6, 1)
  pal(2, 129, 1)
  for x = 0, 128, 32 do circfill(x + 6, 120 + x % 64 / 3, 36, 2) end
  map(0, 0, 0, 0, 16, 16, scenery_layer)
  for coin in all(coins) do
    if coin.away == 0 then spr(coin_sprite + flr(time() * 8 + coin.x / 8) % 4, coin.x, coin.y) end
  end
  foreach(players, draw_player)
  draw_scores()
end
