pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- road 3: hills
-- a kart8 example
#include ../road.lua
#include ../scenery.lua
#include ../car.lua
#include ../2-curves/curves.lua
#include hills.lua
#include main.lua
