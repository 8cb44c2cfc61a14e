-- The world is far too big to store, so it is a formula. The minimap is the same formula, sampled coarsely.

world_width, world_height = 4608, 1728
snow_line = 1120
local pixels_per_dot = 96

---@param x number
---@return integer y of the surface
function ground_at(x)
  local mountains, hills, bumps = noise(x / 700, 0.5), noise(x / 170, 3.5), noise(x / 40, 6.5)
  return min(flr(1290 + 640 * mountains + 130 * hills + 18 * bumps), world_height - 48)
end

local skyline = {}
for dot = 0, world_width / pixels_per_dot - 1 do
  skyline[dot] = ground_at((dot + 0.5) * pixels_per_dot) / pixels_per_dot
end

---@param x number the place to mark
---@param y number
function draw_minimap(x, y)
  local right, bottom = #skyline, world_height / pixels_per_dot - 1
  camera(right - 124, -3)
  rect(-1, -1, right + 1, bottom + 1, 6)
  for row = 0, bottom do
    line(0, row, right, row, sky_colour(row * pixels_per_dot))
  end
  for dot = 0, right do
    line(dot, min(skyline[dot], bottom), dot, bottom, 4)
    pset(dot, min(skyline[dot], bottom), skyline[dot] * pixels_per_dot < snow_line and 7 or 11)
  end
  local column, row = flr(x / pixels_per_dot), flr(y / pixels_per_dot)
  rect(column - 1, row - 1, column + 1, row + 1, 8)
  camera()
end
