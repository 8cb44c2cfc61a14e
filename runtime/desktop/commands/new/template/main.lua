-- catch the stars, dodge the bombs.

-- each 8x8 cell of the picture is a sprite, counted from 0.
import("sprites.png")

sprites={hero=1,hero_running=2,star=3,bomb=4,heart=5,grass=6}
sounds={catch=0,boom=1}
ground_y=120

function _init()
 cartdata("{{id}}")
 new_game()
 playing=false
end

function new_game()
 hero={x=60,y=ground_y-8,dx=0}
 drops,sparks={},{}
 score,lives,wait,shake=0,3,30,0
 playing=true
end

-- runs 60 times a second.
function _update60()
 if playing then
  move_hero()
  release_drops()
  foreach(drops,move_drop)
 elseif btnp(❎) then
  new_game()
 end
 foreach(sparks,move_spark)
 shake=max(shake-1)
end

function move_hero()
 if btn(⬅️) then hero.dx-=0.4 end
 if btn(➡️) then hero.dx+=0.4 end
 hero.dx*=0.85
 hero.x=mid(0,hero.x+hero.dx,120)
end

-- the higher the score, the thicker and faster they fall.
function release_drops()
 wait-=1
 if wait<=0 then
  wait=max(10,36-score)
  add_drop(rnd()<0.4 and "bomb" or "star",rnd(120))
 end
end

---@param kind "star"|"bomb"
---@param x number
function add_drop(kind,x)
 add(drops,{kind=kind,x=x,y=-8,dy=0.8+rnd(0.5)+score/50})
end

---@param drop table
function move_drop(drop)
 drop.y+=drop.dy
 if abs(drop.x-hero.x)<7 and abs(drop.y-hero.y)<6 then
  del(drops,drop)
  if drop.kind=="star" then catch_star() else get_hit() end
 elseif drop.y>ground_y-6 then
  del(drops,drop)
  burst(drop,4,13)
 end
end

function catch_star()
 score+=1
 dset(0,max(dget(0),score))
 sfx(sounds.catch)
 burst(hero,10,10)
end

function get_hit()
 lives-=1
 playing=lives>0
 shake=12
 sfx(sounds.boom)
 burst(hero,30,8)
end

---@param from {x:number,y:number}
---@param amount integer
---@param colour integer
function burst(from,amount,colour)
 for _=1,amount do
  add(sparks,{x=from.x+4,y=from.y+4,dx=rnd(2)-1,dy=-rnd(2),colour=colour})
 end
end

---@param spark table
function move_spark(spark)
 spark.dy+=0.08
 spark.x+=spark.dx
 spark.y+=spark.dy
 if spark.y>ground_y then del(sparks,spark) end
end

function _draw()
 cls(1)
 camera(shake%3,0)
 draw_scenery()
 for drop in all(drops) do spr(sprites[drop.kind],drop.x,drop.y) end
 for spark in all(sparks) do pset(spark.x,spark.y,spark.colour) end
 if lives>0 then draw_hero() end
 camera()
 print("score "..score,2,2,7)
 for life=1,lives do spr(sprites.heart,128-life*8,1) end
 if not playing then draw_title() end
end

function draw_scenery()
 circfill(104,28,8,15)
 circfill(100,25,7,1)
 circfill(28,150,50,0)
 circfill(104,168,60,0)
 for x=0,128,8 do spr(sprites.grass,x,ground_y) end
end

function draw_hero()
 local striding=abs(hero.dx)>0.3 and hero.x%16<8
 spr(striding and sprites.hero_running or sprites.hero,hero.x,hero.y,1,1,hero.dx<0)
end

function draw_title()
 print_centred(lives>0 and "catch the stars" or "game over",48,10)
 print_centred("best "..dget(0),58,13)
 print_centred("⬅️➡️ run   ❎ start",74,7)
end

---@param text string
---@param y number
---@param colour integer
function print_centred(text,y,colour)
 -- print gives the x at which it stopped, so printing off the screen measures.
 local width=print(text,0,-8)
 print(text,64-width/2,y,colour)
end
