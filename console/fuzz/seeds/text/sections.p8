pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
#include a.lua
?"♥⬅️"
-->8
#include a.p8:0
__gfx__
0123abcd
__label__
0v1g
__gff__
0102
__map__
01ff
__sfx__
011000000c0500e051
__music__
01 01424344
__meta:title__
name
