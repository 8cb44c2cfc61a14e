pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- input
-- a kart8 example
#include main.lua
