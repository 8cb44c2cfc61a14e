function test_the_chosen_effect_plays_on_its_own_channel()
  press(⬆️)
  press(🅾️)
  assert_eq(stat(46 + effect_channel), 4)
  -- Two frames are four ticks, so it has reached its second note.
  assert_eq(current_note(effect_channel), { pitch = 28, volume = 4 })
end

function test_the_music_loops_until_it_is_stopped()
  press(❎)
  step(600)
  assert(stat(57) and stat(55) >= 2)
  press(❎)
  step(30)
  assert(not stat(57))
end

function test_the_roll_shows_the_notes()
  press(❎)
  step(90)
  press(🅾️)
  step(30)
  assert_screen("roll")
end
