function test_twice_as_deep_is_half_the_size()
  assert_eq(project(1, 0, 2), { x = 96, y = horizon + 48, scale = 32 })
  assert_eq(project(1, 0, 4), { x = 80, y = horizon + 24, scale = 16 })
end

function test_grass_slows_the_car()
  step(150)
  assert_eq(car.speed, 0.25)
  assert_screen("straight")
  hold(➡️)
  step(120)
  assert_eq(car.speed, 0.08)
end
