-- Squares of the world are built a few steps each frame, shortly before they come into view, and then kept.
-- Their pictures live in upper memory, which has room for four more sprite sheets of 16 chunks each.

---@class Chunk
---@field key integer
---@field x integer of its top left, in the world
---@field y integer
---@field slot integer where its picture is, from 0 to 63
---@field steps fun(chunk: Chunk)[] what is left to do
---@field surface table<integer, integer> the ground's y in each column
---@field has_ground boolean?
---@field stars Star[]
---@field wanted_at integer the last pass that wanted it

chunk_size = 32
cache_size = 64
steps_per_frame = 12
---@type table<integer, Chunk> by key
cache = {}
chunks_built = 0

local sheet_register, screen_register = 0x5f54, 0x5f55
local slots, queue, pass = {}, {}, 0

---@param chunk Chunk
---@return integer page, integer x, integer y
local function picture_of(chunk)
  return 0x80 + 0x20 * flr(chunk.slot / 16), chunk.slot % 4 * chunk_size, flr(chunk.slot % 16 / 4) * chunk_size
end

---An unused slot, or else that of the chunk which has gone unwanted for longest.
---@return integer
local function free_slot()
  if #slots < cache_size then return #slots end
  local stalest, longest = slots[1], -1
  for _, chunk in ipairs(slots) do
    local age = (pass - chunk.wanted_at) & 0x7fff
    if age > longest then stalest, longest = chunk, age end
  end
  cache[stalest.key] = nil
  del(queue, stalest)
  return stalest.slot
end

---Visits the squares that a view touches, and those within a margin of it.
---@param left integer
---@param top integer
---@param margin integer
---@param visit fun(key: integer, x: integer, y: integer)
function each_square(left, top, margin, visit)
  for row = flr((top - margin) / chunk_size), flr((top + 127 + margin) / chunk_size) do
    for column = flr((left - margin) / chunk_size), flr((left + 127 + margin) / chunk_size) do
      visit(row * 256 + column, column * chunk_size, row * chunk_size)
    end
  end
end

---@param key integer
---@param x integer
---@param y integer
local function want(key, x, y)
  if not cache[key] then
    local chunk = { key = key, x = x, y = y, slot = free_slot(), steps = { survey }, surface = {}, stars = {} }
    cache[key], slots[chunk.slot + 1] = chunk, chunk
    add(queue, chunk)
  end
  cache[key].wanted_at = pass
end

---Runs a chunk's next step, with drawing sent to its picture and measured in the world's coordinates.
---@param chunk Chunk
local function run_step(chunk)
  local page, x, y = picture_of(chunk)
  poke(screen_register, page)
  clip(x, y, chunk_size, chunk_size)
  camera(chunk.x - x, chunk.y - y)
  deli(chunk.steps, 1)(chunk)
  camera()
  clip()
  poke(screen_register, 0x60)
end

---@param left integer of the view
---@param top integer
---@param steps integer the most to run
function stream_chunks(left, top, steps)
  pass += 1
  each_square(left, top, chunk_size, want)
  for _ = 1, steps do
    if #queue == 0 then return end
    run_step(queue[1])
    if #queue[1].steps == 0 then
      deli(queue, 1)
      chunks_built += 1
    end
  end
end

---@param key integer
function draw_chunk(key)
  local chunk = cache[key]
  if not chunk or #chunk.steps > 0 then return end
  foreach(chunk.stars, draw_star)
  if chunk.has_ground then
    local page, x, y = picture_of(chunk)
    poke(sheet_register, page)
    sspr(x, y, chunk_size, chunk_size, chunk.x, chunk.y)
    poke(sheet_register, 0)
  end
end
