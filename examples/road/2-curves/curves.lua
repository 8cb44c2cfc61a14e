-- Nothing really turns: each edge is only pushed a little further sideways than the one before it.

---@class Segment
---@field curve number how much it adds to the sideways drift; positive is to the right
---@field height number? at its near edge
---@field is_tunnel boolean?

---@type Segment[]
track = {}

---Adds segments whose curve eases in and out.
---@param length integer
---@param curve number
function add_stretch(length, curve)
  for index = 1, length do
    add(track, { curve = curve * (1 - cos(index / length)) / 2 })
  end
end

---@param distance number from the start line, on any lap
---@return Segment
function segment_at(distance)
  return track[flr(distance) % #track + 1]
end

---@param distance number
---@return table<integer, number> shifts of each edge in view, from 0 for the one just behind the eye
function bend_road(distance)
  -- Taking back the part of this segment already driven keeps the picture from jumping at each edge.
  local turned = segment_at(distance).curve * (distance % 1)
  local shifts, shift, drift = {}, turned, -turned
  for ahead = 0, segments_in_view do
    shifts[ahead] = shift
    shift += drift
    drift += segment_at(distance + ahead).curve
  end
  return shifts
end
