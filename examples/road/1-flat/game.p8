pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- road 1: flat
-- a kart8 example
#include ../road.lua
#include ../scenery.lua
#include ../car.lua
#include main.lua
