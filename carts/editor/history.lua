-- undo and redo. each slot has a list of its road's states, as bytes.

---@class History
---@field [integer] string
---@field now integer the state that is shown
---@field saved string

---@type History[]
histories={}
most_states=200

-- a slot that was left unsaved comes back as it was left.
function open_history()
	history=histories[slot] or {road_bytes(),now=1,saved=road_bytes()}
	histories[slot]=history
	if is_unsaved(history) then open_road(road_from(history[history.now])) end
end

function remember_road()
	local bytes=road_bytes()
	if bytes==history[history.now] then return end
	while #history>history.now do deli(history) end
	add(history,bytes)
	if #history>most_states then deli(history,1) end
	history.now=#history
	warned=false
end

---@param step -1|1
---@param verb string
function retrace(step,verb)
	local bytes=history[history.now+step]
	if not bytes then return announce("nothing to "..verb) end
	history.now+=step
	open_road(road_from(bytes))
	announce(verb..": step "..history.now-1 .." of "..#history-1)
end

---@param states History
---@return boolean
function is_unsaved(states)
	return states[states.now]~=states.saved
end
