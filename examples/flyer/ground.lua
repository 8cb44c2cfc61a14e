-- The steps that paint a chunk of ground. Each is small enough to share a frame with others.

-- Textures on the sprite sheet, each the size of a chunk.
local rock_x, soil_x, texture_y = 0, 32, 8
local soil_depth = 22
local tree_sprite, tree_height = 8, 16

---@param chunk Chunk
local function lay_rock(chunk)
  sspr(rock_x, texture_y, chunk_size, chunk_size, chunk.x, chunk.y)
end

---@param chunk Chunk
local function lay_soil(chunk)
  for column, surface in pairs(chunk.surface) do
    -- The soil thins out towards the snow.
    local depth = mid(0, (surface - snow_line) / 4, soil_depth)
    local rows = min(flr(surface + depth) - chunk.y, chunk_size)
    if rows > 0 then sspr(soil_x + column, texture_y, 1, rows, chunk.x + column, chunk.y) end
  end
end

---Masks the textures: what lies above the surface becomes colour 0, through which the sky shows.
---@param chunk Chunk
local function carve(chunk)
  for column, surface in pairs(chunk.surface) do
    local x, is_snowy = chunk.x + column, surface < snow_line
    rectfill(x, 0, x, surface, 0)
    rectfill(x, surface, x, surface + 4 + column % 2, is_snowy and 6 or 3)
    rectfill(x, surface, x, surface + 2, is_snowy and 7 or 11)
  end
end

---The choice depends on x alone, so that a tree is whole when it stands across two chunks.
---@param chunk Chunk
local function plant(chunk)
  srand(chunk.x)
  for column = 0, chunk_size - 8, 8 do
    local surface = chunk.surface[column + 4]
    if rnd() < 0.35 and surface > snow_line then spr(tree_sprite, chunk.x + column, surface - tree_height + 2, 1, 2) end
  end
end

---The first step of every chunk, which decides what the others are.
---@param chunk Chunk
function survey(chunk)
  local highest = world_height
  for column = 0, chunk_size - 1 do
    chunk.surface[column] = ground_at(chunk.x + column)
    highest = min(highest, chunk.surface[column])
  end
  chunk.has_ground = highest - tree_height < chunk.y + chunk_size
  chunk.steps = chunk.has_ground and { lay_rock, lay_soil, carve, plant } or { scatter_stars }
end
