-- the look and sound of a track.

---@class Theme
---@field name string
---@field palette table<integer,integer> colours to replace
---@field sky integer[] from the top down
---@field ground integer[] light, dark and speckle
---@field cliff integer[] top, light and dark
---@field fog integer
---@field kerb integer
---@field far Ridge
---@field near Ridge
---@field sun? integer[] height, radius and colour
---@field starry? boolean
---@field tune integer first music pattern
---@field flora Scenery[] for generated circuits
---@field gantry Scenery

alps={count=12,height=31,top=0,spread=1.3,
  light=6,dark=13,cap=7,cap_dark=6}

---@type Theme[]
themes={
  {name="valley",tune=0,
    palette={[2]=136,[11]=139,[14]=140,[15]=138},
    sky={14,12,12,7},ground={11,3,15},cliff={11,4,5},
    fog=3,kerb=8,far=alps,
    near={count=70,height=11,top=0,spread=.7,light=3,dark=3},
    flora={bg_tree,bg_oak,bg_tree,bg_house,bg_board},
    gantry=bg_beams},
  {name="desert",tune=8,
    palette={130,136,[5]=133,[6]=15,[13]=141,[14]=142,[15]=137},
    sky={13,2,14,9},ground={9,15,4},cliff={15,4,13},
    fog=4,kerb=2,sun={24,17,10},
    far={count=7,height=25,top=9,spread=.4,light=2,dark=13},
    near={count=14,height=9,top=2,spread=2.5,light=4,dark=4},
    flora={bg_cactus,bg_rock,bg_palm,bg_cactus,bg_board},
    gantry=bg_beams},
  {name="night",tune=16,
    palette={129,136,131,130,133,[11]=3,[15]=1},
    sky={0,1,15,2},ground={15,1,3},cliff={3,15,1},
    fog=1,kerb=14,sun={44,6,7},starry=true,
    far={count=30,height=31,top=4,spread=0,
      light=4,dark=4,windows=13},
    near={count=26,height=16,top=5,spread=0,
      light=1,dark=1,windows=9},
    flora={bg_lamp,bg_tower,bg_palm,bg_lamp,bg_board},
    gantry=bg_neon},
  {name="snow",tune=24,
    palette={[2]=136,[3]=131,[11]=3,[14]=143,[15]=7},
    sky={1,13,14,7},ground={7,6,7},cliff={7,13,5},
    fog=6,kerb=12,far=alps,
    near={count=16,height=8,top=1,spread=3,light=7,dark=6},
    flora={bg_tree,bg_tree,bg_house,bg_lamp},
    gantry=bg_beams}
}

---@param chosen Theme
function set_theme(chosen)
  theme=chosen
  paint_backdrop()
end
