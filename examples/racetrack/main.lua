-- A circuit that never stops changing shape. Hold ❎ to freeze it, or ➡️ to hurry it.

-- Each layer is narrower than the last, so it leaves a border: outline, shoulder, white line, tarmac.
layers = {
  { radius = 6, colour = 0 },
  { radius = 5, colour = 5 },
  { radius = 4, colour = 7 },
  { radius = 3, colour = 5 },
}
strides_per_dash = 4
moment = 0.5

function _update()
  if not btn(❎) then moment = (moment + (btn(➡️) and 0.02 or 0.003)) % 256 end
  path = space_evenly(make_circuit(moment), 1.75, strides_per_dash)
end

local function draw_grass()
  cls(3)
  fillp(░)
  for x = 0, 127, 32 do rectfill(x, 0, x + 15, 127, 11) end
  fillp()
end

function _draw()
  pal(11, 139, 1)
  draw_grass()
  for layer in all(layers) do
    local radius, colour = layer.radius, layer.colour
    for _, point in ipairs(path) do circfill(point.x, point.y, radius, colour) end
  end
  for index = 1, #path, strides_per_dash do
    local from, to = path[index], path[index + 1]
    line(from.x, from.y, to.x, to.y, 7)
  end
end
