function test_the_hedge_stops_the_snail()
  hold(⬅️)
  step(120)
  assert_eq(snail.x, 7)
  assert(snail.faces_left)
end

function test_a_flower_is_eaten_once()
  hold(➡️)
  step(36)
  hold(⬅️)
  step(36)
  assert_eq(flowers_eaten, 1)
end

function test_the_garden_is_drawn()
  step()
  assert_screen("garden")
end
