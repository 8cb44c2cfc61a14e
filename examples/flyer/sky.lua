-- The sky darkens with height, and the darker it is, the more stars show.

-- From space down to the ground. Colours 2 and 14 are shown as two extra blues.
local shades = { [0] = 0, 2, 1, 14, 12 }
local shade_height = 256
-- Fill patterns with more and more bits set, to blend each shade into the next.
local dithers = { [0] = 0x0000, 0x8020, 0xa0a0, 0xa4a1, 0xa5a5, 0xe5b5, 0xf5f5, 0xfdf7 }

---@param y number
---@return integer
function sky_colour(y)
  return shades[min(flr(y / shade_height), #shades)]
end

---@param left integer of the view, in the world
---@param top integer
function draw_sky(left, top)
  pal({ [2] = 129, [14] = 140 }, 1)
  for y = top - top % 8, top + 127, 8 do
    fillp(dithers[flr(y % shade_height / shade_height * 8)])
    rectfill(left, y, left + 127, y + 7, sky_colour(y) + 16 * sky_colour(y + shade_height))
  end
  fillp()
end

---@class Star
---@field x number
---@field y number
---@field phase number of its twinkle
---@field is_big boolean

---A chunk's place seeds its stars, so they are the same each time that it is built.
---@param chunk Chunk
function scatter_stars(chunk)
  srand(chunk.key)
  for _ = 1, (3.5 * shade_height - chunk.y) / 200 + rnd() do
    local x, y = chunk.x + rnd(chunk_size), chunk.y + rnd(chunk_size)
    add(chunk.stars, { x = x, y = y, phase = rnd(), is_big = rnd() < 0.1 })
  end
end

---@param star Star
function draw_star(star)
  local glow = sin(time() / 2 + star.phase)
  if star.is_big and glow > 0 then circ(star.x, star.y, 1, 13) end
  pset(star.x, star.y, glow > 0.3 and 7 or glow > -0.6 and 6 or 13)
end
