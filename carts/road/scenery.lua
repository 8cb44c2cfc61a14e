-- what stands beside and over the road. lengths are in road units: a
-- lane is about 2 wide.

---@param rectangles string[] "left,top,right,bottom,colour"
---@return number[][]
function blocks(rectangles)
	for i,text in ipairs(rectangles) do rectangles[i]=split(text) end
	return rectangles
end

bg_tree={name="tree",sprite=split"0,48,24,40",grain=.15,
	every=3,offset=5.8,scatter=5,girth=.4}
bg_oak={name="oak",sprite=split"0,88,32,40",grain=.15,
	every=5,offset=6.4,scatter=5,girth=.5}
bg_palm={name="palm",sprite=split"24,48,24,40",grain=.16,
	every=4,offset=5.6,scatter=1,girth=.3}
bg_cactus={name="cactus",sprite=split"88,48,16,30",grain=.12,
	every=5,offset=5.4,scatter=7,girth=.4}
bg_rock={name="rock",sprite=split"80,88,32,24",grain=.17,
	every=6,offset=7.8,scatter=6,girth=2.2}
bg_sign={name="sign",sprite=split"112,56,16,20",grain=.1,
	every=3,offset=5,girth=.5}
bg_lamp={name="lamp",sprite=split"48,48,16,40",grain=.12,
	every=6,offset=4.7,girth=.1}
bg_house={name="house",sprite=split"32,88,48,32",grain=.14,
	every=8,offset=8.6,scatter=2,girth=3}
bg_tower={name="tower",sprite=split"64,48,24,40",grain=.28,
	every=8,offset=9.4,scatter=4,girth=3.2}
bg_board={name="board",sprite=split"80,112,32,16",grain=.13,
	every=12,offset=6.8,girth=1.6,lift=1,lettered=true,
	blocks=blocks{"-1.5,1.1,-1.2,0,13","1.2,1.1,1.5,0,13"}}
bg_parasol={name="parasol",sprite=split"64,0,24,24",grain=.13,
	every=7,offset=6,scatter=5,girth=.2}
bg_crystal={name="crystal",sprite=split"88,0,16,24",grain=.17,
	every=5,offset=5.9,scatter=6,girth=.8}
bg_dome={name="dome",sprite=split"104,0,24,24",grain=.22,
	every=10,offset=8.4,scatter=4,girth=2.4}

-- gantries span the road, so they go in a corner's bgc.
bg_beams={name="beams",every=6,blocks=blocks{
	"-5.1,4.4,-4.6,0,2","-4.75,4.4,-4.6,0,8",
	"4.6,4.4,5.1,0,2","4.6,4.4,4.75,0,8",
	"-5.5,4.9,5.5,4.3,8","-5.5,4.45,5.5,4.3,2",
	"-5.2,.6,-4.5,0,6","4.5,.6,5.2,0,6"}}
bg_neon={name="neon",every=5,blocks=blocks{
	"-4.8,4.4,-4.6,0,12","4.6,4.4,4.8,0,12",
	"-4.8,4.6,4.8,4.4,14","-3.8,5.1,3.8,4.95,10"}}

start_gantry={every=1,lift=3.8,
	sprite=split"32,120,48,8",grain=.19,blocks=blocks{
	"-5.1,5.5,-4.5,0,6","-4.7,5.5,-4.5,0,13",
	"4.5,5.5,5.1,0,6","4.5,5.5,4.7,0,13"}}

portal={blocks=blocks{
	"-4.9,5.1,4.9,4.2,6","-5.2,5.4,5.2,5.1,7",
	"-4.9,4.4,-4,0,6","4,4.4,4.9,0,6",
	"-4.9,1.2,-4,.6,10","4,1.2,4.9,.6,10",
	"-4.9,.6,-4,0,0","4,.6,4.9,0,0"}}

-- saved roads refer to scenery by its place here, which must be below 16.
---@type Scenery[]
sceneries={bg_tree,bg_oak,bg_palm,bg_cactus,bg_rock,bg_sign,
	bg_lamp,bg_house,bg_tower,bg_board,bg_beams,bg_neon,
	bg_parasol,bg_crystal,bg_dome}
