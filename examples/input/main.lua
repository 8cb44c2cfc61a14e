-- btn tells whether a button is held, and btnp whether it has just been pressed.

-- Where each button lies on the picture of a pad.
layout = {
  [⬅️] = { x = 12, y = 18, glyph = "⬅️" },
  [➡️] = { x = 32, y = 18, glyph = "➡️" },
  [⬆️] = { x = 22, y = 8, glyph = "⬆️" },
  [⬇️] = { x = 22, y = 28, glyph = "⬇️" },
  [🅾️] = { x = 78, y = 23, glyph = "🅾️" },
  [❎] = { x = 92, y = 13, glyph = "❎" },
}
presses = { [0] = 0, [1] = 0 }
typed = ""

function _init()
  poke(0x5f2d, 1) -- lets stat read the mouse and keyboard
end

function _update()
  for player = 0, 1 do
    for button = 0, 5 do
      if btnp(button, player) then presses[player] += 1 end
    end
  end
  while stat(30) do
    local character = stat(31)
    if character >= " " then typed = sub(typed .. character, -18) end
  end
end

---@param player integer
---@param colour integer
local function draw_pad(player, colour)
  rrectfill(0, 2, 106, 37, 8, 5)
  rrectfill(0, 0, 106, 37, 8, 6)
  print("p" .. player, 51, 10, 5)
  print(presses[player], 55 - 2 * #tostr(presses[player]), 22, 1)
  for button, place in pairs(layout) do
    local is_held = btn(button, player)
    circfill(place.x, place.y, 5, is_held and colour or 5)
    print(place.glyph, place.x - 3, place.y - 2, is_held and 7 or 13)
  end
end

local function draw_pointer()
  local x, y, is_clicking = stat(32), stat(33), stat(34) > 0
  circ(x, y, is_clicking and 5 or 2, 10)
end

function _draw()
  cls(1)
  print("press, type and point", 22, 7, 7)
  -- Moving the camera lets one function draw both pads.
  camera(-11, -20)
  draw_pad(0, 8)
  camera(-11, -66)
  draw_pad(1, 12)
  camera()
  print("typed: \f7" .. typed, 11, 114, 13)
  draw_pointer()
end
