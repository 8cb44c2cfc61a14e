-- Shared by every step: a road is a row of segments, each one unit long, drawn from the farthest to the nearest.

horizon = 58
eye_height = 1.5
road_half_width = 1.75
segments_in_view = 48

---@class Edge the line across the road where a segment begins, as it lies on the screen
---@field x number its middle
---@field y number
---@field scale number pixels to a unit at that depth

---Perspective: whatever is twice as deep is half the size.
---@param x number to the right of the eye
---@param y number above the ground that the car is on
---@param depth number
---@return Edge
function project(x, y, depth)
  local scale = 64 / max(depth, 0.125)
  return { x = 64 + x * scale, y = horizon + (eye_height - y) * scale, scale = scale }
end

---Fills the rows between two edges with kerb and tarmac. The alternating colours give the feeling of speed.
---@param near Edge
---@param far Edge
---@param number integer
function draw_road_surface(near, far, number)
  for y = max(ceil(far.y), 0), min(ceil(near.y) - 1, 127) do
    local along = (y - far.y) / (near.y - far.y)
    local x = far.x + (near.x - far.x) * along
    local width = (far.scale + (near.scale - far.scale) * along) * road_half_width
    rectfill(x - width * 1.12, y, x + width * 1.12, y, number % 2 == 0 and 7 or 8)
    rectfill(x - width, y, x + width, y, 5)
    if number % 4 < 2 then rectfill(x - width / 40, y, x + width / 40, y, 6) end
  end
end

---@param near Edge
---@param far Edge
---@param number integer
function draw_countryside(near, far, number)
  -- Beyond a crest the ground faces away, and its far edge is the lower one.
  if ceil(far.y) < ceil(near.y) then rectfill(0, ceil(far.y), 127, ceil(near.y) - 1, number % 4 < 2 and 11 or 3) end
  draw_road_surface(near, far, number)
  if number % 4 == 0 then draw_tree(far.x + far.scale * (number % 8 == 0 and 4 or -4), far.y, far.scale) end
end

---Nearer segments are painted over farther ones, which is all that it takes to hide things.
---@param place fun(ahead: integer): number, number where the edge that many segments ahead lies: across and up
---@param draw_segment fun(near: Edge, far: Edge, number: integer)
function draw_road(place, draw_segment)
  local first, far = flr(car.distance), nil
  for ahead = segments_in_view, 0, -1 do
    local x, y = place(ahead)
    local near = project(x - car.x, y, first + ahead - car.distance)
    if far then draw_segment(near, far, first + ahead) end
    far = near
  end
end
