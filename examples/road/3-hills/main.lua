-- Step 3: hills. See hills.lua.

function _init()
  add_hill(16, 0, 0)
  add_hill(32, 0.03, 6)
  add_hill(40, -0.06, -9)
  add_hill(24, 0, 3)
  add_hill(24, 0, -3)
  add_hill(64, 0.06, 12)
  add_hill(56, -0.04, -9)
end

function _update60()
  drive(#track, segment_at(car.distance).curve)
end

function _draw()
  draw_sky(car.heading)
  draw_road(survey_road(), draw_countryside)
  draw_car()
end
