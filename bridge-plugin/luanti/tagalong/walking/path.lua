-- A* over the body's moves, and the reason when it finds no way.
local use = ...
local heap, moves = use("walking/heap"), use("walking/moves")
local area, space, terrain = use("world/area"), use("world/space"), use("world/terrain")

local MAX_CELLS = 15000
-- A far goal is approached in legs, since the map between is not loaded, or not yet made.
local LEG, MARGIN = 32, 16

local function distance_left(goal, x, y, z)
	local to = goal.position
	return math.max(0, math.sqrt((x - to.x) ^ 2 + (y - to.y) ^ 2 + (z - to.z) ^ 2) - goal.radius)
end

-- Saves searching the whole landscape for a goal inside a hill or up in the air.
local function expect_footing(goal)
	local centre, radius = vector.round(goal.position), math.ceil(goal.radius) + 1
	if radius > 8 or space.nearest_cell(centre, radius, function(x, y, z)
		local fits = terrain.can_stand(x, y, z) or goal.tunnel and terrain.at(x, y - 1, z).floor
		return fits and goal.met(x, y, z)
	end) then return end

	if goal.block then
		error(("%s is out of reach: buried, or too high. tunnel: true digs a way."):format(space.show(centre)), 0)
	end
	local name = terrain.kind(space.feet_cell(goal.position)).name
	local why = ("There is nowhere to stand at %s, which is in %s."):format(space.show(goal.position), name)
	for offset = 1, 64 do
		local y = centre.y + (offset % 2 == 0 and offset / 2 or -(offset + 1) / 2)
		if terrain.can_stand(centre.x, y, centre.z) then error(("%s The ground there is at y=%d."):format(why, y), 0) end
	end
	error(why, 0)
end

-- What stands between the nearest cell that can be reached and the goal.
local function obstacle(cell, goal)
	local line = vector.subtract(goal.position, cell)
	if math.abs(line.x) < 1 and math.abs(line.z) < 1 then return line.y > 0 and "a climb" or "the ground" end
	local along_x = math.abs(line.x) > math.abs(line.z)
	local x, z = cell.x + (along_x and math.sign(line.x) or 0), cell.z + (along_x and 0 or math.sign(line.z))
	if terrain.at(x, cell.y + 1, z).solid and not terrain.at(x, cell.y, z).solid then return "a gap too low to pass" end
	for y = cell.y + 1, cell.y - moves.MAX_DROP - 1, -1 do
		local kind = terrain.at(x, y, z)
		if kind.name == "ignore" then return "the edge of the loaded map" end
		if kind.harmful or kind.solid then return kind.name end
	end
	return ("a drop of more than %d blocks"):format(moves.MAX_DROP)
end

local function cells_to(last)
	local cells = {}
	while last do
		cells[last.steps + 1] = vector.new(last.x, last.y, last.z)
		last = last.previous
	end
	return cells
end

-- The cells from `start` to the goal, or to the end of a leg towards it. `avoided` holds keys.
return function(order, start, goal, avoided)
	local distance = distance_left(goal, start.x, start.y, start.z)
	area.load(order, start, math.min(distance + goal.radius, LEG) + MARGIN)
	local far = distance > LEG + 4
	if not far and not goal.met(start.x, start.y, start.z) then expect_footing(goal) end

	local each_move, open, costs = moves.survey(goal), {}, {}
	local current = { x = start.x, y = start.y, z = start.z, cost = 0, steps = 0, left = distance }
	local nearest, searched = current, 0
	-- Overrating what is left gives a slightly longer path for far less searching.
	local haste = goal.tunnel and 2.5 or 1.3
	costs[moves.key(start.x, start.y, start.z)] = 0

	local function consider(x, y, z, step_cost)
		local key, cost = moves.key(x, y, z), current.cost + step_cost
		if avoided[key] or (costs[key] or math.huge) <= cost + 0.5 then return end
		costs[key] = cost
		local left = distance_left(goal, x, y, z)
		heap.push(open, {
			x = x, y = y, z = z, cost = cost, steps = current.steps + 1, previous = current,
			left = left, rank = cost + left * haste,
		})
	end

	while current and searched < MAX_CELLS do
		local x, y, z = current.x, current.y, current.z
		if current.cost <= costs[moves.key(x, y, z)] then
			if far and current.left <= distance - LEG or current.left < 1 and goal.met(x, y, z) then
				return cells_to(current)
			end
			if current.left < nearest.left then nearest = current end
			each_move(x, y, z, consider)
			searched = searched + 1
			order.breathe()
		end
		current = heap.pop(open)
	end
	if far and nearest.left < distance - MARGIN then return cells_to(nearest) end
	if nearest.steps == 0 and nearest.left == 0 and searched < 10 then
		error(("The companion is shut in at %s. It needs a way out, or a tool to dig one."):format(space.show(start)), 0)
	end
	local cell = vector.new(nearest.x, nearest.y, nearest.z)
	error(("No path to %s. The companion can get as near as %s, where %s is in the way."):format(
		space.show(goal.position), space.show(cell), obstacle(cell, goal)), 0)
end
