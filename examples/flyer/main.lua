-- Fly a saucer from the valleys to the stars with ⬅️ ➡️ ⬆️ ⬇️.

thrust, drag = 0.2, 0.05
saucer = { x = 1400, y = 0, dx = 0, dy = 0 }

---@return integer left, integer top
function view()
  return mid(0, flr(saucer.x) - 64, world_width - 128), mid(0, flr(saucer.y) - 64, world_height - 128)
end

function _init()
  saucer.y = ground_at(saucer.x) - 24
  local left, top = view()
  stream_chunks(left, top, 1000)
end

local function fly()
  saucer.dx += (tonum(btn(➡️)) - tonum(btn(⬅️))) * thrust - saucer.dx * drag
  saucer.dy += (tonum(btn(⬇️)) - tonum(btn(⬆️))) * thrust - saucer.dy * drag
  saucer.x = mid(8, saucer.x + saucer.dx, world_width - 8)
  -- The saucer skims over the ground rather than hitting it.
  saucer.y = mid(32, saucer.y + saucer.dy, ground_at(saucer.x) - 8)
end

function _update()
  fly()
  local left, top = view()
  stream_chunks(left, top, steps_per_frame)
end

function _draw()
  local left, top = view()
  camera(left, top)
  draw_sky(left, top)
  each_square(left, top, 0, draw_chunk)
  spr(1 + flr(time() * 4) % 2 * 2, saucer.x - 8, saucer.y - 4, 2, 1)
  draw_minimap(saucer.x, saucer.y)
  print("\^o0ff" .. flr(ground_at(saucer.x) - saucer.y) .. " up", 3, 3, 7)
end
