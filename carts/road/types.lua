---@meta
-- the renderer's tables, for the lua language server. no cart includes
-- this file, which keeps it out of the compressed size.

---@class Corner one line of a road
---@field ct integer length
---@field tu number turn: positive is right
---@field pi? number pitch at its start: positive dips
---@field tnl? boolean in a tunnel
---@field bgl? Scenery on the left
---@field bgr? Scenery on the right
---@field bgc? Scenery over the centre

---@class Slice a short, even piece of track
---@field curve number change of heading, in radians
---@field slope number
---@field tunnel boolean
---@field props Prop[]

---@class Prop scenery in its place
---@field kind Scenery
---@field x number from the centre line

---@class Scenery what stands beside or over the road
---@field name? string as tracks and the editor call it
---@field every integer slices between copies
---@field sprite? integer[] x,y,w,h on the sheet
---@field grain? number units per sprite pixel
---@field lift? number height of the sprite's foot
---@field blocks? number[][] rectangles behind the sprite
---@field offset? number from the centre line
---@field scatter? number up to this much further out
---@field girth? number half the width that cars hit
---@field lettered? boolean never mirrored

---@class Theme the look and sound of a track
---@field name string for the editor
---@field palette table<integer,integer> colours to replace
---@field sky integer[] from the top down
---@field ground integer[] light, dark, speckle and tunnel wall
---@field cliff integer[] light, dark, speckle and summit
---@field fog integer
---@field kerb integer
---@field lowlands integer[] two colours for the hills below the ridges
---@field far Ridge
---@field near Ridge
---@field sun? integer[] height, radius and colour
---@field starry? boolean
---@field tune integer first music pattern
---@field flora? Scenery[] for generated circuits
---@field gantry? Scenery

---@class Ridge a row of peaks, mesas or towers
---@field count integer
---@field height integer at most 31
---@field top number half the width of a summit
---@field spread number how fast the sides widen
---@field light integer
---@field dark integer
---@field snowy? boolean
---@field windows? integer their colour

---@class Edge where a slice begins
---@field slice Slice
---@field index integer of the slice
---@field depth number
---@field x number from the eye
---@field y number
---@field scale number pixels to a unit
---@field screen_x number
---@field screen_y number
---@field window Window|false what nearer road leaves in sight
---@field mouth boolean a tunnel starts here
---@field cars Car[]|false furthest first, with a function to draw them

---@class Subject what the eye follows
---@field x number from the centre line
---@field z number from the start line
---@field pan number how far the bends have slid its backdrop

---@alias Point {x:number,y:number}
---@alias Window number[] left, top, right and bottom; the last two are outside
---@alias Minimap number[] x and y of its centre, and its radius
