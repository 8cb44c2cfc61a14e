-- A wandering line is bent and pulled until its ends meet.

---@alias Point {x: number, y: number}

local corners = 64

---Headings that wander with the noise, then are corrected to come round by a whole number of turns:
---1 makes a loop, and 0 a figure of eight.
---@param moment number
---@return number[]
local function wander(moment)
  local headings, heading = {}, 0
  for index = 1, corners do
    heading += noise(index / 6, moment) / 7 + 0.8 / corners
    headings[index] = heading
  end
  local excess = heading - mid(0, flr(heading + 0.5), 1)
  for index = 1, corners do
    headings[index] -= excess * index / corners
  end
  return headings
end

---Takes a step along each heading, then shares out the gap between the two ends.
---@param headings number[]
---@return Point[]
local function walk(headings)
  local points, x, y = {}, 0, 0
  for index, heading in ipairs(headings) do
    x += cos(heading)
    y += sin(heading)
    points[index] = { x = x, y = y }
  end
  for index, point in ipairs(points) do
    point.x -= x * index / corners
    point.y -= y * index / corners
  end
  return points
end

---Centres the points on the screen, and scales them to fill a square.
---@param points Point[]
---@param size number
local function fit(points, size)
  local left, top, right, bottom = 0, 0, 0, 0
  for point in all(points) do
    left, right = min(left, point.x), max(right, point.x)
    top, bottom = min(top, point.y), max(bottom, point.y)
  end
  local scale = size / max(right - left, bottom - top)
  for point in all(points) do
    point.x = 64 + (point.x - (left + right) / 2) * scale
    point.y = 64 + (point.y - (top + bottom) / 2) * scale
  end
end

---@param moment number nearby moments give similar circuits
---@return Point[]
function make_circuit(moment)
  local points = walk(wander(moment))
  fit(points, 108)
  return points
end

---@param from Point
---@param to Point
---@return number
function distance(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  return sqrt(dx * dx + dy * dy)
end

---Closing the gap left the corners unevenly spaced, so this walks round again in equal strides.
---@param points Point[]
---@param stride number roughly; it is stretched so that the strides come to a whole number of groups
---@param group integer
---@return Point[]
function space_evenly(points, stride, group)
  local lengths, lap = {}, 0
  for index, point in ipairs(points) do
    lengths[index] = distance(point, points[index % #points + 1])
    lap += lengths[index]
  end
  local strides = flr(lap / stride / group) * group
  local spaced, side, along = {}, 1, 0
  for index = 1, strides do
    while along >= lengths[side] do
      along -= lengths[side]
      side += 1
    end
    local from, to, share = points[side], points[side % #points + 1], along / lengths[side]
    spaced[index] = { x = from.x + (to.x - from.x) * share, y = from.y + (to.y - from.y) * share }
    along += lap / strides
  end
  return spaced
end
