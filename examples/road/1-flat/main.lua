-- Step 1: a straight, level road. Every edge lies dead ahead, and perspective does the rest.

-- The scenery repeats after this many segments.
lap_length = 8

function _update60()
  drive(lap_length, 0)
end

function _draw()
  draw_sky(0)
  draw_road(function() return 0, 0 end, draw_countryside)
  draw_car()
end
