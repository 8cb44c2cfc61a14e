-- A sound test. The notes themselves are in the __sfx__ and __music__ sections of game.p8.

effect_names = { [0] = "coin", "jump", "laser", "crash", "power up" }
effect_channel = 3
music_channels = 0x7 -- a bit for each of channels 0 to 2
channel_colours = { [0] = 12, 11, 9, 14 }

chosen = 0
-- What each channel has played lately, oldest first.
history = { [0] = {}, {}, {}, {} }

---Reads the note that a channel is playing, straight from its effect in memory.
---@param channel integer
---@return {pitch: integer, volume: integer}
function current_note(channel)
  local effect, row = stat(46 + channel), stat(50 + channel)
  local bits = effect >= 0 and peek2(0x3200 + 68 * effect + 2 * row) or 0
  return { pitch = bits & 63, volume = bits >> 9 & 7 }
end

local function toggle_music()
  if stat(57) then
    music(-1, 300)
  else
    music(0, 0, music_channels)
  end
end

function _update60()
  if btnp(⬆️) then chosen -= 1 end
  if btnp(⬇️) then chosen += 1 end
  chosen %= #effect_names + 1
  if btnp(🅾️) then sfx(chosen, effect_channel) end
  if btnp(❎) then toggle_music() end
  for channel = 0, 3 do
    add(history[channel], current_note(channel))
    if #history[channel] > 116 then deli(history[channel], 1) end
  end
end

local function draw_piano_roll()
  rrectfill(4, 4, 120, 70, 2, 0)
  for channel = 0, 3 do
    local notes = history[channel]
    for index, note in ipairs(notes) do
      local x, y = 121 - #notes + index, 70 - note.pitch
      if note.volume > 0 then line(x, y, x, y + 1, channel_colours[channel]) end
    end
  end
end

function _draw()
  cls(1)
  draw_piano_roll()
  rrectfill(4, 80 + chosen * 9, 50, 9, 2, 2)
  for effect = 0, #effect_names do
    print(effect_names[effect], 8, 82 + effect * 9, effect == chosen and 7 or 13)
  end
  print("⬆️⬇️ choose", 64, 87, 6)
  print("🅾️ play", 64, 100, 6)
  print(stat(57) and "❎ stop music" or "❎ start music", 64, 113, 6)
end
