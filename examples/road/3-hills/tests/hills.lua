function test_the_lap_ends_at_the_height_where_it_began()
  assert_eq(track[#track].height, track[1].height)
end

function test_the_first_hill_rises_ahead()
  assert_eq(height_at(47), 6)
  step(120)
  assert_screen("climb")
end
