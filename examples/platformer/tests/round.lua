function test_the_arena_is_drawn()
  step()
  assert_screen("arena")
end

function test_the_player_with_most_coins_wins_when_time_runs_out()
  hold_for_player(1, ⬅️)
  step(60)
  hold_for_player(1)
  assert_eq({ players[1].score, players[2].score }, { 0, 1 })
  frames_left = 1
  step(2)
  assert_eq(verdict(), "pink wins!")
  press(❎)
  assert_eq(verdict(), "a draw")
end
