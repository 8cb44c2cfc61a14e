-- the designed tracks.

---@class Track
---@field name string
---@field theme Theme
---@field road Corner[]
---@field seed? integer if it is generated
---@field slot? integer in cartdata, for its best lap

---@type Track[]
tracks={
  {name="pine valley",slot=0,theme=themes[1],road=road},
  {name="sunset mesa",slot=1,theme=themes[2],road=join{
    straight(12,bg_palm,bg_palm),
    bend(9,.35,bg_cactus),
    rolling_hills(3,.55,bg_cactus,bg_rock),
    bend(8,.45,bg_rock),
    hill(14,.8,0,bg_rock,bg_rock),
    s_bend(6,-.4,bg_cactus),
    tunnel{straight(4),bend(9,.3),hill(8,-.6,0)},
    hill(12,-.8,0,bg_cactus,bg_board),
    bend(7,.55,bg_palm),
    straight(10,bg_cactus,bg_cactus,bg_beams),
    bend(6,-.35,bg_rock),
    bend(8,.3,bg_palm),
    straight(4,bg_board,bg_palm)}},
  {name="neon bay",slot=2,theme=themes[3],road=join{
    straight(14,bg_lamp,bg_lamp),
    bend(6,-.55,bg_tower),
    straight(10,bg_tower,bg_tower),
    s_bend(5,.5,bg_lamp),
    hill(10,.6,-.1,bg_lamp,bg_tower),
    straight(12,nil,nil,bg_neon),
    hill(10,-.7,-.3,bg_palm,bg_sign),
    tunnel{straight(5),s_bend(7,.35),hill(8,.5,-.1)},
    straight(8,bg_board,bg_palm),
    bend(7,-.6,bg_tower),
    rolling_hills(1,.5,bg_lamp,bg_lamp),
    straight(8,bg_tower,bg_tower,bg_neon),
    bend(7,-.3,bg_palm),
    straight(4,bg_lamp,bg_lamp)}},
  {name="frost pass",slot=3,theme=themes[4],road=join{
    straight(12,bg_house,bg_lamp),
    hill(12,.9,.2,bg_tree,bg_tree),
    s_bend(7,.55,bg_tree),
    hill(10,.9,.25,bg_tree,bg_tree),
    tunnel{hill(8,.5,0),bend(8,.4)},
    straight(4,bg_tree,bg_tree),
    bend(7,-.6,bg_tree),
    hill(14,-1,.3,bg_sign,bg_tree),
    rolling_hills(2,.6,bg_tree,bg_tree),
    bend(7,.6,bg_house),
    tunnel{hill(10,-.7,0)},
    straight(4,bg_tree,bg_board),
    s_bend(6,-.45,bg_tree),
    straight(8,bg_tree,bg_house,bg_beams)}}
}
