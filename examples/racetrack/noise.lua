-- Perlin noise: a random slope at each whole point, blended smoothly in between.

local slopes = {}
for index = 0, 255 do
  local angle = rnd()
  slopes[index] = { x = cos(angle), y = sin(angle) }
end

---@param from number
---@param to number
---@param share number from 0 to 1
---@return number
local function blend(from, to, share)
  return from + (to - from) * share * share * (3 - 2 * share)
end

---The height at (x, y) of the slope that passes through a whole point.
---@param column integer
---@param row integer
---@param x number
---@param y number
---@return number
local function ramp(column, row, x, y)
  local slope = slopes[(column + row * 37) % 256]
  return slope.x * (x - column) + slope.y * (y - row)
end

---@param x number
---@param y number
---@return number value between about -0.7 and 0.7
function noise(x, y)
  local column, row = flr(x), flr(y)
  local upper = blend(ramp(column, row, x, y), ramp(column + 1, row, x, y), x - column)
  local lower = blend(ramp(column, row + 1, x, y), ramp(column + 1, row + 1, x, y), x - column)
  return blend(upper, lower, y - row)
end
