-- Step 4: tunnels. See tunnels.lua.

function _init()
  add_hill(32, 0.02, 2)
  add_tunnel(48, 0.05, -4)
  add_tunnel(32, -0.05, 2)
  add_hill(48, -0.04, 8)
  add_hill(40, 0.06, -8)
  add_tunnel(24, 0, 0)
  add_hill(32, 0, 0)
end

function _update60()
  drive(#track, segment_at(car.distance).curve)
  if segment_at(car.distance + car_depth).is_tunnel then
    car.x = mid(0.75 - tunnel_half_width, car.x, tunnel_half_width - 0.75)
  end
end

function _draw()
  draw_sky(car.heading)
  draw_road(survey_road(), draw_segment)
  draw_car()
end
