-- Step 2: curves. See curves.lua.

function _init()
  add_stretch(16, 0)
  add_stretch(64, 0.06)
  add_stretch(48, -0.08)
  add_stretch(32, 0)
  add_stretch(80, -0.04)
end

function _update60()
  drive(#track, segment_at(car.distance).curve)
end

function _draw()
  local shifts = bend_road(car.distance)
  draw_sky(car.heading)
  draw_road(function(ahead) return shifts[ahead], 0 end, draw_countryside)
  draw_car()
end
