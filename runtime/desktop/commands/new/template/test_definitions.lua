---@meta
-- What `kart8 test` offers, for the Lua language server. It is not part of the cart.

---From now on these buttons of player 0 are down, and no others. `hold()` lets go.
---@param ... integer buttons, such as ⬅️ or ❎
function hold(...) end

---The same as `hold`, for any player.
---@param player integer from 0 to 7
---@param ... integer buttons
function hold_for_player(player, ...) end

---Runs frames of the cart at its own rate, each an update and a draw.
---@param frames integer? 1 if left out
function step(frames) end

---Holds these buttons for one step, then lets go of them and steps again.
---@param ... integer buttons
function press(...) end

---Fails unless the values are equal. Tables are compared by their contents.
---@param actual any
---@param expected any
---@param message string?
function assert_eq(actual, expected, message) end

---Fails unless the screen is the same as tests/screens/NAME.png. `kart8 test --update` records that picture.
---@param name string
function assert_screen(name) end

---The same functions, for a test that uses one of their names for something else.
test = {
  hold = hold, hold_for_player = hold_for_player, step = step, press = press,
  assert = assert, assert_eq = assert_eq, assert_screen = assert_screen,
}
