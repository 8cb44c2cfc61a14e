pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- racetrack
-- a kart8 example
#include noise.lua
#include circuit.lua
#include main.lua
