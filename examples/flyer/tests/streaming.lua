---Flies on, and checks that nothing in view is unfinished and no frame is dropped.
---@param updates integer
---@param ... integer buttons
local function fly(updates, ...)
  hold(...)
  for _ = 1, updates do
    step()
    local left, top = view()
    each_square(left, top, 0, function(key) assert_eq(#cache[key].steps, 0, "steps left in view") end)
    assert_eq(stat(7), 30)
  end
end

function test_the_ground_is_ready_before_it_is_seen()
  fly(1)
  assert_screen("ground")
  fly(600, ➡️, ⬇️)
  fly(1100, ⬅️, ⬇️)
end

function test_the_sky_ends_in_stars()
  fly(400, ⬆️, ➡️)
  assert_eq(sky_colour(saucer.y), 0)
  assert_screen("space")
end

function test_turning_back_builds_nothing_again()
  local home = saucer.x
  saucer.x += chunk_size
  step(10)
  local built = chunks_built
  saucer.x = home
  step(10)
  assert_eq(chunks_built, built)
end

function test_the_cache_stays_within_its_size()
  fly(200, ➡️)
  local kept = 0
  for _ in pairs(cache) do kept += 1 end
  assert(chunks_built > cache_size)
  assert_eq(kept, cache_size)
end
