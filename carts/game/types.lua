---@meta
-- the racer's tables, for the lua language server. no cart includes
-- this file, which keeps it out of the compressed size.

---@class Game what the carts hand to each other
---@field mode "cup"|"race"|"trial"|"duel"|"own"
---@field mode_row integer its place in the menu
---@field class integer
---@field cup integer
---@field round? integer
---@field choice integer a place in tracks, or one past them for a circuit
---@field seed integer of the circuit
---@field luck number seeds the next draw for the grid
---@field models integer[] for each player
---@field from_editor? boolean
---@field track? Track
---@field plan? Point[]
---@field entrants? Entrant[] in grid order
---@field results? Result[] winner first
---@field best_lap? number

---@class Listing a track as it is written down
---@field name string
---@field road? Corner[]|string nil in an empty slot
---@field look? integer
---@field slot integer where its best lap and ghost are kept
---@field secret? boolean locked until the first medal
---@field own? integer its slot in the editor
---@field bytes? string what that slot holds

---@class Track:Listing
---@field theme Theme
---@field seed? integer if it is generated

---@class Cup
---@field name string
---@field tracks integer[]

---@class Class
---@field name string
---@field about string
---@field speed number
---@field rival_pace number the rivals' share of that speed
---@field skill number how much more they drift, and less they blunder
---@field mercy number the most pace that they give up when ahead

---@class Model
---@field name string
---@field about string
---@field speed number
---@field power number how quickly it gets there
---@field grip number
---@field drag number how quickly grass slows it
---@field turbo number how long its boosts last

---@class Rival
---@field name string
---@field paint integer[] body, shade and shine
---@field model integer
---@field lane number where it likes to be
---@field nerve number
---@field flair number
---@field slips number

---@class Entrant:Rival
---@field player? 1|2
---@field points? integer

---@class Result
---@field entrant Entrant
---@field laps number[]
---@field best? number
---@field time number

---@class Car:Entrant,Subject
---@field entrant Entrant
---@field draw? function in place of draw_car
---@field top_speed number
---@field speed number
---@field steer number in full locks
---@field yaw number how far it looks turned
---@field shove number sideways speed from a knock
---@field shake integer steps left of the jolt from one
---@field hopping? boolean the button is down
---@field air integer steps left of a hop
---@field drift -1|0|1
---@field charge number
---@field boost number steps left
---@field rush? number how far a boost has pulled the eye back
---@field revs? number the engine's speed on the grid
---@field revving? integer|false steps for which its throttle has been down there
---@field bend? -1|0|1 the one that its driver has seen coming
---@field will_drift? boolean
---@field blunder? integer steps left of a mistake
---@field laps number[] the time of each lap so far
---@field time number seconds spent on those laps
---@field best? number the quickest of them
---@field set_record? boolean with the last of them
---@field steps integer into this lap
---@field trail number[][] samples of z and x in it
---@field place integer
---@field depth? number slices from the eye
---@field braking? boolean
---@field skidding? boolean
---@field on_grass? boolean
---@field ahead? Car the next one in its way

---@class Mode
---@field name string
---@field id string
---@field about string
---@field steps Screen[]

---@class Screen
---@field enter? function
---@field update function
---@field draw function
