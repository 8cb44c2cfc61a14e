pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- road 4: tunnels
-- a kart8 example
#include ../road.lua
#include ../scenery.lua
#include ../car.lua
#include ../2-curves/curves.lua
#include ../3-hills/hills.lua
#include tunnels.lua
#include main.lua
