function test_the_way_in()
  step(160)
  assert_screen("portal")
end

function test_the_walls_keep_the_car_in()
  step(220)
  assert_screen("inside")
  hold(⬅️)
  step(90)
  assert_eq(car.x, 0.75 - tunnel_half_width)
end

function test_a_lap_keeps_within_the_cpu_budget()
  for _ = 1, 120 do
    car.distance = (car.distance + 2) % #track
    step()
    assert_eq(stat(7), 60)
  end
end
