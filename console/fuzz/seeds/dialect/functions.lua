o=setmetatable({},{__index=function(t,k) return k end,__add=max})
function o:f(...) local _ENV={n=select("#",...)} return n end
c=cocreate(function(a) yield(a+1) flip() end)
function _update60() coresume(c,o) o:f(unpack(split"1,2")) end
function _draw() foreach({1},print) end
