poke(0x5f54,0x60) memcpy(0,0x6000,99) pal({1,2},1) fillp(▒) camera(1,2) clip(0,0,99,99)
sspr(0,0,8,8,1,1,30,30) tline(0,0,9,9,0,0) map() circfill(9,9,9) oval(1,2,30,40)
sfx(1) music(0) print("\^t\ace\^.12345678") t={} add(t,sub(tostr(1,3),2)) deli(t,ord(chr(1)))
