-- A tunnel is a row of frames. Each fills the space between its segment's far opening and its near one.

tunnel_half_width, tunnel_height = 2.25, 3

---@param length integer
---@param curve number
---@param rise number
function add_tunnel(length, curve, rise)
  add_hill(length, curve, rise)
  for index = #track - length + 1, #track do
    track[index].is_tunnel = true
  end
end

---@param edge Edge
---@return number left, number top, number right
local function opening(edge)
  local half_width = tunnel_half_width * edge.scale
  return edge.x - half_width, edge.y - tunnel_height * edge.scale, edge.x + half_width
end

---@param near Edge
---@param far Edge
---@param number integer
local function draw_lining(near, far, number)
  local left, top, right = opening(near)
  local far_left, far_top, far_right = opening(far)
  local wall = number % 4 < 2 and 1 or 0
  if far_left > left then rectfill(left, top, far_left, near.y, wall) end
  if far_right < right then rectfill(far_right, top, right, near.y, wall) end
  if far_top > top then rectfill(left, top, right, far_top, wall) end
  if ceil(far.y) < near.y then rectfill(left, ceil(far.y), right, near.y, wall) end
  local lamp = far.scale / 2
  if number % 4 == 0 then rectfill(far.x - lamp, far_top, far.x + lamp, far_top + lamp / 5, 10) end
end

---The wall round the way in, which hides the outside of the frames behind it.
---@param edge Edge
local function draw_portal(edge)
  local left, top, right = opening(edge)
  local parapet = edge.y - 6 * edge.scale
  rectfill(0, parapet, 127, top, 4)
  rectfill(min(left, -1), top, left, edge.y, 4)
  rectfill(right, top, max(right, 128), edge.y, 4)
  rectfill(0, parapet, 127, parapet + edge.scale / 2, 3)
  rectfill(left - edge.scale / 2, top - edge.scale / 2, right + edge.scale / 2, top, 15)
end

---@param near Edge
---@param far Edge
---@param number integer
function draw_segment(near, far, number)
  if not segment_at(number).is_tunnel then return draw_countryside(near, far, number) end
  draw_lining(near, far, number)
  draw_road_surface(near, far, number)
  if not segment_at(number - 1).is_tunnel then draw_portal(near) end
end
