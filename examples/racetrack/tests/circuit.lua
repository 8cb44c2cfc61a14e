function test_every_circuit_is_closed_and_fills_the_screen()
  for moment = 0.5, 20 do
    local points, reach = make_circuit(moment), 0
    for point in all(points) do
      reach = max(reach, max(abs(point.x - 64), abs(point.y - 64)))
    end
    assert(abs(reach - 54) < 0.01)
    assert(distance(points[#points], points[1]) < 32)
  end
end

function test_strides_are_equal_however_the_corners_lie()
  local corners = { { x = 0, y = 0 }, { x = 1, y = 0 }, { x = 8, y = 0 }, { x = 8, y = 8 }, { x = 0, y = 8 } }
  local spaced = space_evenly(corners, 2, 4)
  assert_eq(#spaced, 16)
  for index, point in ipairs(spaced) do
    assert(abs(distance(point, spaced[index % 16 + 1]) - 2) < 0.01)
  end
end

function test_it_morphs_unless_frozen()
  step()
  assert_screen("circuit")
  local before = path
  hold(❎)
  step(10)
  assert_eq(path, before)
  hold()
  step(10)
  assert(distance(path[9], before[9]) > 0)
end
