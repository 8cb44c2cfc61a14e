function test_a_held_button_counts_once_then_repeats()
  hold(❎)
  step(15)
  assert_eq(presses[0], 1)
  step()
  assert_eq(presses[0], 2)
end

function test_each_player_has_a_pad()
  hold(⬅️, 🅾️)
  hold_for_player(1, ⬆️)
  step(2)
  assert_eq({ presses[0], presses[1] }, { 2, 1 })
  assert_screen("pads")
end
