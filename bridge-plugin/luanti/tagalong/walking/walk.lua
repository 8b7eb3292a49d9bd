-- Takes the body to a goal: plans, follows the plan, and plans again when the world differs.
local use = ...
local body, hands = use("body/body"), use("body/hands")
local goals, moves = use("walking/goals"), use("walking/moves")
local find_path, stride = use("walking/path"), use("walking/stride")
local area, space, terrain = use("world/area"), use("world/space"), use("world/terrain")

local MAX_SETBACKS = 6

local walk = {}

local function still_possible(goal, from, to)
	local possible = false
	moves.survey(goal)(from.x, from.y, from.z, function(x, y, z)
		possible = possible or (x == to.x and y == to.y and z == to.z)
	end)
	return possible
end

local function dig_way(order, from, to)
	local cells = { to.y > from.y and vector.offset(from, 0, 2, 0) or nil }
	for y = math.max(from.y, to.y) + 1, to.y, -1 do table.insert(cells, vector.new(to.x, y, to.z)) end
	for _, cell in ipairs(cells) do
		if terrain.kind(cell).solid then hands.dig(order, cell) end
	end
end

-- The cell to plan from, once it has landed. On an edge, its middle may hang over a drop.
local function footing(order)
	for _ = 1, 300 do
		if body.grounded or body.afloat then break end
		order.step()
		body.object()
	end
	local cell, position = body.cell(), body.position()
	if terrain.holds(terrain.at, cell.x, cell.y, cell.z) then return cell end
	return space.nearest_cell(cell, 1, function(x, y, z)
		local under_feet = y == cell.y and math.abs(x - position.x) < 0.81 and math.abs(z - position.z) < 0.81
		return under_feet and terrain.can_stand(x, y, z)
	end) or cell
end

-- Returns true at the path's end, false after a setback, and nil if the goal has moved.
local function follow(order, cells, goal, trip)
	-- It starts from the middle of its cell only if it is going nowhere, or might catch a corner.
	local off_centre = vector.distance(vector.offset(body.position(), 0, 0.5, 0), cells[1]) > 0.25
	if off_centre and not (goal.moved and cells[2]) then stride.to(order, cells[1], cells[1], false, trip.doors) end
	for i = 2, #cells do
		local from, to, after = cells[i - 1], cells[i], cells[i + 1]
		if not still_possible(goal, from, to) then return false end
		if goal.tunnel then dig_way(order, from, to) end
		local straight_on = after and vector.equals(vector.subtract(after, to), vector.subtract(to, from))
		local onward = straight_on and to.y == from.y and not goal.tunnel
		if not stride.to(order, from, to, onward, trip.doors) then
			trip.avoided[moves.key(to.x, to.y, to.z)] = true
			return false
		end
		stride.shut_doors(trip.doors)
		local left = vector.distance(to, goal.position)
		trip.length = math.max(trip.length, left)
		order.progress(1 - left / trip.length, ("%d blocks to go"):format(left))
		if goal.moved and goal.moved() then return nil end
	end
	return true
end

-- `aim` is a goal, or a function that gives the goal as it is now.
function walk.to(order, aim)
	local trip, setbacks = { avoided = {}, doors = {}, length = 1 }, 0
	while setbacks < MAX_SETBACKS do
		body.rest()
		local start = footing(order)
		local goal = type(aim) == "function" and aim() or aim
		local cells = find_path(order, start, goal, trip.avoided)
		local last, outcome = cells[#cells], follow(order, cells, goal, trip)
		if outcome and goal.met(last.x, last.y, last.z) then return body.rest() end
		if outcome == false then setbacks = setbacks + 1 end
		if outcome and not goal.moved then trip.avoided, setbacks = {}, 0 end
	end
	error(("The companion is stuck at %s."):format(space.show(body.position())), 0)
end

function walk.to_object(order, object, radius, tunnel)
	walk.to(order, function() return goals.beside(object, radius, tunnel) end)
end

-- Walks to a goal at a block, and returns what `check` makes of the block. It may refuse it, and
-- for a block nearby it gets the chance before the walk too.
function walk.to_block(order, goal, check)
	if vector.distance(body.position(), goal.position) < 64 then
		area.load(order, goal.position, 1)
		check(goal.position)
	end
	walk.to(order, goal)
	return check(goal.position)
end

-- In a straight line, whatever lies there.
function walk.straight(order, goal)
	local nearest, stalled = math.huge, 0
	while stalled < 2 do
		local cell = body.cell()
		if goal.met(cell.x, cell.y, cell.z) then return end
		local left = vector.distance(body.position(), goal.position)
		if left < nearest - 0.05 then nearest, stalled = left, 0 end
		order.progress(nil, ("%d blocks to go"):format(left))
		stalled = stalled + stride.towards(order, vector.new(goal.position.x, cell.y, goal.position.z), true)
	end
	error(("The straight way ends at %s."):format(space.show(body.position())), 0)
end

return walk
