-- The digging and placing that one move of a path needs.
local use = ...
local body, filler, hands = use("body/body"), use("walking/filler"), use("body/hands")
local terrain = use("world/terrain")

local PLACE_SECONDS, MAX_DIGS = 0.25, 24

local earthworks = {}

-- The first block that the body would hit, from the top.
local function blocking(from, to)
	local columns = { { to, math.max(from.y, to.y) + 1 }, to.y > from.y and { from, from.y + 2 } or nil }
	for i = #columns, 1, -1 do
		local foot, top = unpack(columns[i])
		for y = top, foot.y, -1 do
			local kind = terrain.at(foot.x, y, foot.z)
			if kind.solid or kind.thin and y > foot.y then return vector.new(foot.x, y, foot.z) end
		end
	end
end

local function needs_floor(cell)
	return not terrain.holds(terrain.at, cell.x, cell.y, cell.z)
end

local function is_falling(cell)
	for _, object in ipairs(minetest.get_objects_in_area(vector.offset(cell, -1, -4, -1), vector.offset(cell, 1, 9, 1))) do
		if (object:get_luaentity() or {}).name == "__builtin:falling_node" then return true end
	end
end

local function await_cave_in(order, cell)
	local spent = 0
	while spent < 3 and is_falling(cell) do spent = spent + order.step() end
end

-- Jumps, and places a block where its feet were.
local function pillar(order, cell)
	local spent = 0
	body.jump()
	repeat spent = spent + order.step() until spent >= PLACE_SECONDS
	if not filler.place(order, cell) then return false end
	-- A slow server step can miss the top of the jump.
	body.object():set_velocity(vector.new(0, 0, 0))
	body.object():move_to(vector.offset(cell, 0, 0.5, 0), true)
	return true
end

function earthworks.are_needed(from, to)
	return blocking(from, to) or needs_floor(to)
end

-- Whether the way from one cell to the next is now clear, and has a floor.
function earthworks.prepare(order, from, to)
	for digs = 0, MAX_DIGS do
		local cell = blocking(from, to)
		if not cell then break end
		if digs == MAX_DIGS or not terrain.is_free_to_dig(cell) or not select(2, hands.tool_for(terrain.kind(cell).name)) then
			return false
		end
		hands.dig(order, cell)
		await_cave_in(order, cell)
	end
	if not needs_floor(to) then return true end
	local floor = vector.offset(to, 0, -1, 0)
	hands.swing(floor)
	if vector.equals(floor, from) then return pillar(order, floor) end
	order.wait(PLACE_SECONDS)
	return filler.place(order, floor)
end

return earthworks
