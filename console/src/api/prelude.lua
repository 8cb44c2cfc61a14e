-- The parts of the API that call back into a cart, which may flip or yield at any point.
-- Rust functions hand their unusual cases to the helpers of the same name.

---@param list table?
---@param visit fun(item: any)
function foreach(list, visit)
  for item in all(list) do visit(item) end
end

_ENV.t, _ENV.mapdraw, _ENV.dir, _ENV._menuitem = time, map, ls, menuitem
_ENV.__flip, _ENV.__trace, _ENV.__type, _ENV._pausemenu = flip, trace, type, {}

---@param callbacks fun(): function?, function?, function?, function?, function?
function helpers.run(callbacks)
  local init = callbacks()
  if (init) init()
  local _, update60, update, draw, own_loop = callbacks()
  local has_own_loop = type(own_loop) == "function"
  end_init(update60 and not has_own_loop)
  if has_own_loop then
    own_loop()
  elseif update60 or update or draw then
    local is_60_fps = update60
    start_loop(is_60_fps)
    while true do
      for _ = 1, begin_pass() do
        begin_update()
        _, update60, update = callbacks()
        if (is_60_fps) update = update60
        if (update) update()
      end
      _, _, _, draw = callbacks()
      begin_draw()
      if (draw) draw()
      -- A cart's own flip is called too, as on PICO-8, but the frame ends whatever that does.
      end_pass()
      if (type(_ENV.flip) == "function") _ENV.flip()
      flip_unless_flipped()
    end
  end
  -- Never returns, so that the top-level locals stay within the REPL's reach.
  while (true) stop()
end

---@param callee function
function helpers.invoke(callee, ...)
  return callee(...)
end

---@return function forwarder a function whose one captured variable is the function that it calls
local function make_forwarder(target)
  return function(...) return target(...) end
end
helpers.forwarder = make_forwarder()

function helpers.concatenate(...)
  local parts = pack(...)
  local joined = parts[parts.n]
  for index = parts.n - 1, 1, -1 do joined = parts[index] .. joined end
  return joined
end

---@param list table
---@param index integer?
function helpers.add(list, value, index)
  local last = #list
  index = index and flr(index) or last + 1
  assert(index >= 1 and index <= last + 1, "bad argument #3 to 'add' (position out of bounds)")
  for from = last, index, -1 do list[from + 1] = list[from] end
  list[index] = value
  return value
end

---@param list table
---@param index integer?
local function remove(list, index)
  local last = #list
  index = index and flr(index) or last
  if (index < 1 or index > last) return
  local removed = list[index]
  for to = index, last - 1 do list[to] = list[to + 1] end
  list[last] = nil
  return removed
end
helpers.deli = remove

---@param list table
function helpers.del(list, value)
  for index = 1, #list do
    if (list[index] == value) return remove(list, index)
  end
end

---@param list table
function helpers.count(list, ...)
  if (select("#", ...) == 0) return #list
  local value, found = ..., 0
  for index = 1, #list do
    if (list[index] == value) found += 1
  end
  return found
end

---@param list table
function helpers.all(list)
  local index, given = 1, nil
  return function()
    if (rawequal(list[index], given)) index += 1
    while (list[index] == nil and index > 0 and index <= #list) index += 1
    given = list[index]
    return given
  end
end

---@param list table
---@param first integer?
function helpers.unpack(list, first)
  return unpack(list, first, #list)
end

---@param name string
local function by_metamethod(name)
  return function(value) return rawget(raw_metatable(value), name)(value) end
end
local describe = by_metamethod("__tostring")
helpers.tostring, helpers.pairs, helpers.ipairs = describe, by_metamethod("__pairs"), by_metamethod("__ipairs")

function helpers.print(value, ...)
  return print(tostr(describe(value)), ...)
end

function helpers.printh(value, ...)
  return printh(tostr(describe(value)), ...)
end

---@param text string
---@param frames integer
function helpers.print_slowly(text, frames)
  local right, bottom
  while frames do
    for _ = 1, frames do flip() end
    frames, right, bottom = resume_print(text)
  end
  return right, bottom
end

function helpers.stop(...)
  print(...)
  stop()
end

function helpers.memory_in_use()
  collect_garbage()
  return stat(99)
end

function helpers.rnd(...)
  return logged_rnd(...)
end

function helpers.trace(...)
  return stack_trace(...)
end
