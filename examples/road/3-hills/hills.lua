-- Hills are real: each edge has a height, and the eye rides at the height of the car.

---Adds a stretch that climbs or falls, level at both ends. A lap's rises should add up to 0.
---@param length integer
---@param curve number
---@param rise number
function add_hill(length, curve, rise)
  local first = #track
  local base = first > 0 and track[first].height or 0
  add_stretch(length, curve)
  for index = 1, length do
    track[first + index].height = base + rise * (1 - cos(index / length / 2)) / 2
  end
end

---@param distance number
---@return number
function height_at(distance)
  local near, far = segment_at(distance).height, segment_at(distance + 1).height
  return near + (far - near) * (distance % 1)
end

---@return fun(ahead: integer): number, number place for draw_road, with both curves and hills
function survey_road()
  local shifts, ground = bend_road(car.distance), height_at(car.distance + car_depth)
  return function(ahead)
    return shifts[ahead], segment_at(car.distance + ahead).height - ground
  end
end
