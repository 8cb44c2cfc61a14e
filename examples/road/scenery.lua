-- Shared by every step: what stands beside and behind the road.

---@param heading number how far the road has turned, in pixels of scrolling
function draw_sky(heading)
  cls(12)
  pal(11, 139, 1) -- a softer green
  fillp(▒)
  rectfill(0, horizon - 22, 127, horizon - 15, 6)
  fillp()
  rectfill(0, horizon - 14, 127, horizon, 6)
  for x = 0, 127 do
    local angle = (x + flr(heading)) / 256
    rectfill(x, horizon - 10 + 5 * sin(angle * 2) + 3 * sin(angle * 7), x, 127, 13)
  end
end

---@param x number
---@param y number the foot of its trunk
---@param scale number pixels to a unit
function draw_tree(x, y, scale)
  rectfill(x - scale * 0.15, y - scale * 1.5, x + scale * 0.15, y, 4)
  circfill(x, y - scale * 2.1, scale, 3)
  circfill(x - scale * 0.2, y - scale * 2.3, scale * 0.65, 11)
end
