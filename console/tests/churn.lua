-- Makes and drops every kind of object, by every route, for .ci/memcheck.

local weak_keys, weak_values = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
local names, getters, colliding = {}, {}, {}
local long = "a string that is too long for lua to intern "
local vector = {}
vector.__add = function(a, b) return setmetatable({ a[1] + b[1] }, vector) end
vector.__concat = function(a, b) return tostr(a) .. tostr(b) end
vector.__index = function(_, key) return key .. "?" end

---@param depth integer
local function recurse(depth, ...)
  if (depth == 0) return ...
  local kept = { depth }
  getters[depth % 7] = function() return kept end
  return depth, recurse(depth - 1, ...)
end

---@param frame integer
local function abandon_coroutines(frame)
  coresume(cocreate(function()
    local open = { frame }
    getters.open = function() return open[1] end
    yield(recurse(20, peek(0, 50)))
  end))
  local failing = cocreate(function() return names.none.field end)
  coresume(failing)
  trace(failing)
end

local frame = 0
function _update60()
  frame += 1
  local key = {}
  for i = 1, 20 do
    local value = { long .. i }
    weak_keys[key], weak_values[i] = value, value
    key = value
    names["n" .. (frame + i) % 30] = i % 2 == 0 and i or nil
    names[long .. i] = (frame + i) % 3 == 0 and all(value) or nil
    colliding[(frame * 20 + i >> 16) * 63] = cocreate(cos)
  end
  for name in pairs(names) do
    if (rnd(4) < 1) names[name] = nil stat(0)
  end
  abandon_coroutines(frame)
  local one = setmetatable({ 1 }, vector)
  assert((one + one)[1] == 2 and one.x == "x?" and #(one .. "a" .. one) > 0)
  assert(#pack(recurse(200, unpack(split("1,2,three")))) == 203)
  stat(0)
  assert(getters.open() == frame and getters[1]()[1] == 1)
end
