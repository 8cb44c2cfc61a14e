pico-8 cartridge
version 8
__lua__
x=1
