-- the screens around the race.

---@class Screen
---@field enter? function
---@field update function
---@field draw function

---@param next_screen Screen
function show(next_screen)
  screen,age=next_screen,0
  if screen.enter then screen.enter() end
end

-- up counts as a button, so that
-- the arrows alone are enough.
function confirmed()
  return btnp(🅾️) or btnp(❎) or btnp(⬆️)
end

function blink(colour)
  return t()%1<.6 and colour or 7
end

-- the computer races behind the
-- menus.
function run_demo()
  step_race(computer_controls)
  if has_finished(player) then line_up() end
end

title_screen={}

function title_screen.update()
  run_demo()
  if confirmed() or btnp(➡️) then
    play(menu_sfx)
    show(choice_screen)
  end
end

function title_screen.draw()
  local drop=max(30-age)^2/16
  sspr(0,24,104,24,12,8-drop)
  centred("r  a  c  e  r",35-drop,7)
  centred("press 🅾️ or ⬆️",78,blink(10))
  centred("⬆️🅾️ go  ⬇️❎ brake  ⬅️➡️ steer",121,6)
end

choice_screen={}
choice=1

-- past the designed tracks comes
-- the circuit of the chosen seed.
function choose(number)
  choice=(number-1)%(#tracks+1)+1
  load_track(tracks[choice] or generate_circuit(seed))
  play(menu_sfx)
end

function choice_screen.update()
  run_demo()
  if btnp(⬅️) then choose(choice-1)
  elseif btnp(➡️) then choose(choice+1)
  elseif btnp(⬇️) and track.seed then show(seed_screen)
  elseif confirmed() then show(countdown_screen) end
end

function draw_track_card()
  panel(2,2,125,42)
  draw_race_map{x=22,y=22,radius=14}
  print("track "..choice.."/"..#tracks+1,45,8,13)
  print(track.name,45,16,10)
  print("length  "..flr(lap_length*2.8).." m",45,25,6)
  print("best    "..lap_time(best_lap()),45,32,6)
end

function choice_screen.draw()
  draw_track_card()
  centred("⬅️➡️ track  ⬆️ race"..(track.seed and "  ⬇️ seed" or ""),121)
end

seed_screen={}

function seed_screen.enter()
  seed_digit=4
end

function seed_screen.update()
  run_demo()
  seed_digit+=tonum(btnp(➡️))-tonum(btnp(⬅️))
  local change=tonum(btnp(⬆️))-tonum(btnp(⬇️))
  if seed_digit<1 or seed_digit>4 or btnp(🅾️) or btnp(❎) then
    show(choice_screen)
  elseif change~=0 then
    local unit=({1000,100,10,1})[seed_digit]
    local digit=seed\unit%10
    seed+=((digit+change)%10-digit)*unit
    choose(choice)
  end
end

function seed_screen.draw()
  draw_track_card()
  panel(36,46,91,68)
  for i=1,4 do
    print(big..digits(seed,4)[i],31+i*12,52,i==seed_digit and 10 or 13)
  end
  rectfill(31+seed_digit*12,64,36+seed_digit*12,64,10)
  centred("⬅️➡️ digit ⬆️⬇️ change 🅾️ done",121)
end

countdown_screen={}

function countdown_screen.enter()
  line_up()
  rank_cars()
  music(-1,300)
  idle_revs,lap_news=0,nil
  sfx(engine_sfx,engine_channel)
end

function countdown_screen.update()
  local _,pedal=player_controls()
  idle_revs=lerp(idle_revs,max(pedal),.08)
  sound_engine(idle_revs,1)
  if age==200 then
    show(race_screen)
  elseif age%50==0 then
    play(beep_sfx)
  end
end

function countdown_screen.draw()
  draw_hud()
  draw_start_lights(age\50)
  if age>=50 then centred(big..4-age\50,38,10) end
end

race_screen={}

function race_screen.enter()
  music(theme.tune)
  play(go_sfx)
end

function race_screen.update()
  local laps=#player.laps
  step_race(player_controls)
  sound_engine(gearbox(player.speed))
  sound_tyres()
  if #player.laps>laps then
    lap_news=offer_record(player.laps[laps+1]) and "lap record!"
    play(lap_sfx)
    if has_finished(player) then show(results_screen) end
  end
end

function race_screen.draw()
  draw_hud()
  if clock<.8 then
    draw_start_lights(4)
    centred(big.."go!",38,10)
  elseif #player.laps>0 and clock-player.time<2 then
    if lap_news then centred(lap_news,44,blink(10)) end
    centred(big..(#player.laps==lap_count-1 and "last lap" or "lap "..#player.laps+1),28)
  end
end

results_screen={}

function results_screen.enter()
  sfx(-1,engine_channel)
  music(finish_tune)
end

function results_screen.update()
  step_race(computer_controls)
  -- a held throttle must not skip it.
  if btn()==0 and age>90 then released=true end
  if released and confirmed() then
    released=false
    music(theme.tune)
    line_up()
    show(choice_screen)
  end
end

function results_screen.draw()
  centred(big..(player.place==1 and "you win!" or places[player.place].." place"),5,10)
  if age<60 then return end
  panel(12,20,115,96)
  for place,car in ipairs(cars) do
    local y,colour=18+place*8,car==player and 10 or 6
    print(places[place],18,y,colour)
    print(car.name,44,y)
    print(has_finished(car) and lap_time(car.time) or " racing",83,y)
    rectfill(34,y,39,y+4,car.paint[1])
  end
  line(18,75,109,75,13)
  print("your best lap",18,79,6)
  print(lap_time(min(min(unpack(player.laps)),player.laps[3])),83,79)
  print("track record",18,87)
  print(lap_time(best_lap()),83,87)
  centred("press 🅾️ or ⬆️",121,blink(10))
end
