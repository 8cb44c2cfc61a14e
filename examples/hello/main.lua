-- The console calls _update to move things on, then _draw to show them, 30 times a second.

greeting = "hello, world"
rainbow = { 8, 9, 10, 11, 12, 14 }
-- Angles are in turns, so this goes from 0 to 1 and starts again.
phase = 0

function _update()
  phase = (phase + 1 / 64) % 1
end

function _draw()
  cls(1)
  for dot = 0, 23 do
    local angle = dot / 24 + phase / 4
    circfill(64 + 58 * cos(angle), 64 + 58 * sin(angle), 2, rainbow[dot % #rainbow + 1])
  end
  for index = 1, #greeting do
    -- \^w and \^t print wide and tall.
    local letter = "\^w\^t" .. greeting[index]
    local x, y = 9 + index * 8, 58 + 6 * sin(index / 12 - phase * 2)
    print(letter, x + 1, y + 2, 0)
    print(letter, x, y, 7)
  end
end
