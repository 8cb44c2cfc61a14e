function test_the_wave_repeats_after_64_updates()
  step(16)
  assert_eq(phase, 0.25)
  step(48)
  assert_eq(phase, 0)
end

function test_the_greeting_is_drawn()
  step(10)
  assert_screen("greeting")
end
