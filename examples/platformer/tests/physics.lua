---Puts the first player somewhere, and lets it fall.
---@param x number
---@param y number
---@return Player
local function drop(x, y)
  players[1] = make_player(0, x, y)
  step(30)
  return players[1]
end

function test_feet_rest_on_the_solid_part_of_a_tile()
  assert_eq(drop(33, 40).y, 8 * 8 - 8, "a ledge")
  assert_eq(drop(12, 20).y, 6 * 8 + 5 - 8, "a plank")
end

function test_the_head_stops_at_the_underside_of_a_half_tile()
  local player, highest = drop(9, 100), 128
  hold(🅾️)
  for _ = 1, 30 do
    step()
    highest = min(highest, player.y)
  end
  assert(highest >= 11 * 8 + 4 and highest < 11 * 8 + 5)
end

function test_both_sides_stop_at_walls()
  hold(⬅️)
  hold_for_player(1, ➡️)
  step(60)
  assert_eq({ players[1].x, players[2].x }, { 0, 122 })
end

function test_ice_slides_and_mud_sticks()
  local function slide(x)
    local player = drop(x, 100)
    player.dx = 0.125
    step(20)
    return player.x - x
  end
  assert_eq(slide(52), 10)
  local on_turf, on_mud = slide(4), slide(35)
  assert(on_turf < 4 and on_mud < on_turf / 2)
end
