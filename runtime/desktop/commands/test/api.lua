-- The functions that tests call. This runs before the cart, which may then redefine any name that it likes.
-- What only the host can do is asked of it with yield.

local assert, next, pack, rawget, stat, type, yield = assert, next, pack, rawget, stat, type, yield

local test = { assert = assert }
-- The buttons of players 0 to 7, a bit for each.
local held = { [0] = 0, 0, 0, 0, 0, 0, 0, 0 }

---@param most integer
---@return boolean
local function is_whole(value, most)
  return type(value) == "number" and value >= 0 and value <= most and value % 1 == 0
end

---@param player integer
---@param ... integer
function test.hold_for_player(player, ...)
  assert(is_whole(player, 7), "a player is a number from 0 to 7")
  local buttons, bits = pack(...), 0
  for index = 1, buttons.n do
    assert(is_whole(buttons[index], 6), "a button is one of ⬅️ ➡️ ⬆️ ⬇️ 🅾️ ❎, or a number from 0 to 6")
    bits |= 1 << buttons[index]
  end
  held[player] = bits
end

---@param ... integer
function test.hold(...)
  test.hold_for_player(0, ...)
end

---@param updates integer?
function test.step(updates)
  assert(updates == nil or is_whole(updates, 32767), "step takes a whole number from 0 to 32767")
  yield("step", updates or 1, stat(8), held[0], held[1], held[2], held[3], held[4], held[5], held[6], held[7])
end

---@param ... integer
function test.press(...)
  assert(pack(...).n > 0, "press needs a button")
  local before = held[0]
  test.hold(...)
  local pressed = held[0]
  held[0] = before | pressed
  test.step()
  held[0] = before & ~pressed
  test.step()
end

---@param seen table<table, table<table, true>> the pairs of tables that are being compared already
---@return string? path the keys that lead to the first difference, if there is one
local function difference(actual, expected, seen)
  if (actual == expected) return
  if (type(actual) ~= "table" or type(expected) ~= "table") return ""
  seen[actual] = seen[actual] or {}
  if (seen[actual][expected]) return
  seen[actual][expected] = true
  for _, keys in next, { expected, actual } do
    for key in next, keys do
      local path = difference(rawget(actual, key), rawget(expected, key), seen)
      if (path) return (type(key) == "string" and "." .. key or "[" .. tostr(key) .. "]") .. path
    end
  end
end

---@param message string?
function test.assert_eq(actual, expected, message)
  local path = difference(actual, expected, {})
  if path then
    yield("unequal", actual, expected, path, message and tostr(message))
    -- Reached only inside a coroutine, whose yield never gets to the host.
    assert(false, message or "the values differ")
  end
end

---@param name string
function test.assert_screen(name)
  assert(type(name) == "string", "assert_screen takes the name of a picture")
  yield("screen", name)
end

__kart8 = { test = test, type = type }
