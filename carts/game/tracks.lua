-- the designed tracks. a road is a table of corners, or text with a line
-- to a corner: length, turn, pitch, then the scenery to the left, to the
-- right and overhead, or "tunnel".
--
-- look is a place in themes. slot is where the best lap is kept.

---@type Listing[]
tracks={
{name="pine valley",look=1,slot=1,road=road},

{name="palm coast",look=5,slot=40,road=[[
14 0 0 palm parasol
13 .4 0 parasol palm
11 0 0 palm parasol
9 -.4 0 palm sign
4 0 0 rock palm
3 0 -.5 rock palm
11 .35 0 sign palm
9 0 .7 palm -
9 .2 .4 parasol house
6 .55 0 sign parasol
11 0 0 board palm beams
11 -.4 0 palm sign
8 .45 0 sign parasol
7 0 0 house palm
9 .3 0 palm palm
5 0 0 palm board]]},

{name="sunset mesa",look=2,slot=2,road=[[
12 0 0 palm palm
9 .35 0 sign cactus
2 0 0 cactus rock
2 0 -.55 cactus rock
2 0 0 cactus rock
2 0 .55 cactus rock
2 0 0 cactus rock
2 0 -.55 cactus rock
2 0 0 cactus rock
2 0 .55 cactus rock
2 0 0 cactus rock
2 0 -.55 cactus rock
2 0 0 cactus rock
2 0 .55 cactus rock
8 .45 0 sign rock
7 0 0 rock rock
7 0 -.8 rock rock
6 -.4 0 cactus sign
6 .4 0 sign cactus
4 0 0 tunnel
9 .3 0 tunnel
4 0 0 tunnel
4 0 .6 tunnel
6 0 0 cactus board
6 0 .8 cactus board
7 .55 0 sign palm
10 0 0 cactus cactus beams
6 -.35 0 rock sign
8 .3 0 sign palm
4 0 0 board palm]]},

{name="neon bay",look=3,slot=3,road=[[
14 0 0 lamp lamp
6 -.55 0 tower sign
10 0 0 tower tower
5 .5 0 sign lamp
5 -.5 0 lamp sign
5 -.1 0 lamp tower
5 -.1 -.6 lamp tower
12 0 0 - - neon
5 -.3 0 palm sign
5 -.3 .7 palm sign
5 0 0 tunnel
7 .35 0 tunnel
7 -.35 0 tunnel
4 -.1 0 tunnel
4 -.1 -.5 tunnel
8 0 0 board palm
7 -.6 0 tower sign
2 0 0 lamp lamp
2 0 -.5 lamp lamp
2 0 0 lamp lamp
2 0 .5 lamp lamp
8 0 0 tower tower neon
7 -.3 0 palm sign
4 0 0 lamp lamp]]},

{name="maple ridge",look=6,slot=41,road=[[
12 0 0 oak house
7 -.4 0 oak sign
10 0 -.7 oak oak
7 .65 -.7 sign oak
5 0 -.6 oak tree
8 -.7 -.6 oak sign
8 0 0 oak oak beams
11 -.3 0 tunnel
6 0 .3 tunnel
12 0 1 oak -
6 .45 .9 sign oak
5 -.5 .6 tree sign
8 0 0 house oak
8 -.6 0 house sign
8 .3 0 oak oak
8 -.4 0 oak sign
5 0 0 oak board]]},

{name="frost pass",look=4,slot=4,road=[[
12 0 0 house lamp
6 .2 0 tree tree
6 .2 -.9 tree tree
7 .55 0 sign tree
7 -.55 0 tree sign
5 .25 0 tree tree
5 .25 -.9 tree tree
4 0 0 tunnel
4 0 -.5 tunnel
8 .4 0 tunnel
4 0 0 tree tree
7 -.6 0 tree sign
7 .3 0 sign tree
7 .3 1 sign tree
2 0 0 tree tree
2 0 -.6 tree tree
2 0 0 tree tree
2 0 .6 tree tree
2 0 0 tree tree
2 0 -.6 tree tree
2 0 0 tree tree
2 0 .6 tree tree
7 .6 0 sign house
5 0 0 tunnel
5 0 .7 tunnel
4 0 0 tree board
6 -.45 0 tree sign
6 .45 0 sign tree
8 0 0 tree house beams]]},

{name="ember peak",look=7,slot=42,secret=true,road=[[
12 0 0 rock lamp
6 .45 0 sign rock
9 0 -.9 rock rock
8 0 -.9 tunnel
11 .6 -.6 tunnel
3 -.5 0 tunnel
6 0 0 tunnel
6 0 0 rock crystal
6 -.8 0 crystal sign
11 0 1 rock rock
9 .65 .9 sign rock
7 0 .5 rock rock beams
3 -.6 0 rock sign
3 .55 0 sign rock
9 0 0 crystal crystal
7 .55 0 sign crystal
11 0 0 lamp board]]},

{name="moon run",look=8,slot=43,secret=true,road=[[
14 0 0 dome lamp
13 -.4 0 crystal sign
3 0 0 crystal crystal
3 0 -.8 crystal crystal
3 0 0 crystal crystal
3 0 .8 crystal crystal
6 -.65 0 dome sign
14 0 0 - - neon
7 -.4 0 crystal sign
10 0 0 crystal dome
4 0 .6 tunnel
13 .4 0 tunnel
8 0 -.6 tunnel
10 0 -.4 dome dome
5 .7 0 sign crystal
11 0 0 crystal board
5 -.55 0 crystal sign
11 .55 0 sign dome
7 0 0 lamp lamp]]}
}

-- tracks are places in the list of tracks.
---@type Cup[]
cups={
	{name="sun cup",tracks=split"1,2,3,4"},
	{name="star cup",tracks=split"5,6,7,8"}
}
