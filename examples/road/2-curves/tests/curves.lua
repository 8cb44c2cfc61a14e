function test_the_road_does_not_jump_between_segments()
  local before, after = bend_road(48 - 0x0.0001), bend_road(48)
  for ahead = 0, segments_in_view - 1 do
    assert(abs(before[ahead + 1] - after[ahead]) < 0.01)
  end
end

function test_a_right_hand_curve_throws_the_car_left()
  step(200)
  assert(car.x < 0)
  assert_screen("curve")
end
