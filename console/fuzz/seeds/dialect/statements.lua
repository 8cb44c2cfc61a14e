local a,b=0x1.8,0b101
for i=1,3 do a+=i if (a>2) b..="x" else b=nil
end
while (a<9) a*=2
repeat local c=a\2 until c
for k,v in pairs{1,x=2,[3]="\65\^w"} do ?k,v
end
goto last ::last::
