-- each test_ function gets a fresh copy of the game, just after _init.

function test_the_title_screen()
 step()
 assert_screen("title")
end

function test_x_starts_the_game()
 assert(not playing)
 press(❎)
 assert(playing)
end

function test_the_hero_stops_at_the_edge()
 new_game()
 hold(➡️)
 step(60)
 assert_eq(hero.x,120)
end

---@param kind "star"|"bomb"
local function drop_on_hero(kind)
 add_drop(kind,hero.x)
 drops[#drops].y=hero.y
 step()
end

function test_a_star_scores()
 new_game()
 drop_on_hero("star")
 assert_eq(score,1)
 assert_eq(drops,{})
end

function test_three_bombs_end_the_game()
 new_game()
 for _=1,3 do drop_on_hero("bomb") end
 assert_eq(lives,0)
 assert(not playing)
end
