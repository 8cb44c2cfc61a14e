-- Shared by every step: the car speeds up by itself. ⬅️ and ➡️ steer, and ⬇️ brakes.

-- How far in front of the eye the car is drawn.
car_depth = 1.5
car = { x = 0, distance = 0, speed = 0, steering = 0, heading = 0 }

---@param lap_length integer
---@param curve number how sharply the road turns to the right here
function drive(lap_length, curve)
  local top_speed = btn(⬇️) and 0 or abs(car.x) > road_half_width and 0.08 or 0.25
  car.speed += mid(-0.006, top_speed - car.speed, 0.002)
  car.steering = tonum(btn(➡️)) - tonum(btn(⬅️))
  -- A curve throws the car to its outside.
  car.x = mid(-3, car.x + car.speed * (car.steering / 5 - curve * car.speed * 12), 3)
  car.heading = (car.heading + curve * car.speed * 64) % 256
  car.distance = (car.distance + car.speed) % lap_length
end

function draw_car()
  local lean = car.steering * 2
  ovalfill(46, 117, 81, 124, 1)
  rrectfill(49, 114, 7, 9, 1, 0)
  rrectfill(72, 114, 7, 9, 1, 0)
  rrectfill(53 + lean, 101, 22, 12, 3, 9)
  rrectfill(55 + lean, 103, 18, 6, 2, 1)
  rrectfill(48, 109, 32, 10, 2, 10)
  rectfill(49, 117, 78, 118, 9)
  rectfill(60, 113, 67, 115, 7)
  local lamp = btn(⬇️) and 8 or 2
  rectfill(50, 112, 55, 114, lamp)
  rectfill(72, 112, 77, 114, lamp)
end
