-- Says why a goal cannot be reached.
local use = ...
local hands, moves = use("body/hands"), use("walking/moves")
local area, space, terrain = use("world/area"), use("world/space"), use("world/terrain")

local obstacles = {}

-- Saves a walk, and a search of the whole landscape, for a goal inside a hill or up in the air.
function obstacles.expect_footing(order, goal)
	local centre, radius = vector.round(goal.position), math.ceil(goal.radius) + 1
	if goal.tunnel or radius > 8 then return end
	area.load(order, centre, radius + 1)
	if space.nearest_cell(centre, radius, function(x, y, z)
		local feet, head = terrain.at(x, y, z), terrain.at(x, y + 1, z)
		local diving = head.liquid and not (feet.solid or feet.harmful or head.harmful)
		return (diving or terrain.can_stand(x, y, z)) and goal.met(x, y, z)
	end) then return end

	if goal.block then
		error(("%s is out of reach: buried, or too high. tunnel: true makes a way."):format(space.show(centre)), 0)
	end
	local name = terrain.kind(space.feet_cell(goal.position)).name
	local why = ("There is nowhere to stand at %s, which is in %s."):format(space.show(goal.position), name)
	area.load(order, centre, 32)
	for offset = 1, 64 do
		local y = centre.y + (offset % 2 == 0 and offset / 2 or -(offset + 1) / 2)
		if terrain.can_stand(centre.x, y, centre.z) then error(("%s The ground there is at y=%d."):format(why, y), 0) end
	end
	error(why .. " Leave y out to go to the ground there.", 0)
end

-- Why a tunnel cannot pass through a block.
local function refusal(cell)
	local diggable, why = pcall(hands.expect_diggable, cell)
	if not diggable then return why end
	if not terrain.is_natural(cell) then return "It looks built." end
	local liquid = terrain.liquid_behind(cell)
	return liquid and ("It holds back %s."):format(liquid)
end

-- What stands between a cell and the goal, and the cell that it is in.
local function next_obstacle(cell, goal)
	local line = vector.subtract(goal.position, cell)
	if math.abs(line.y) > 2 * math.max(math.abs(line.x), math.abs(line.z)) then
		local beyond = vector.offset(cell, 0, line.y > 0 and 2 or -1, 0)
		if terrain.kind(beyond).solid then return terrain.kind(beyond).name, beyond end
		return line.y > 0 and "a climb" or terrain.kind(beyond).liquid and "deep water" or "a drop"
	end
	local along_x = math.abs(line.x) > math.abs(line.z)
	local x, z = cell.x + (along_x and math.sign(line.x) or 0), cell.z + (along_x and 0 or math.sign(line.z))
	if terrain.at(x, cell.y + 1, z).solid and not terrain.at(x, cell.y, z).solid then
		return "a gap too low to pass", vector.new(x, cell.y + 1, z)
	end
	for y = cell.y + 1, cell.y - moves.MAX_DROP - 1, -1 do
		local kind = terrain.at(x, y, z)
		if kind.name == "ignore" then return "the edge of the world" end
		if kind.harmful or kind.solid then return kind.name, kind.solid and vector.new(x, y, z) end
	end
	return ("a drop of more than %d blocks"):format(moves.MAX_DROP)
end

-- The message for a search that failed.
function obstacles.explain(start, goal, failure)
	if goal.failure then return goal.failure end
	local what, cell = next_obstacle(failure.nearest, goal)
	local why = goal.tunnel and cell and refusal(cell)
	local sentences = { ("No path to %s."):format(space.show(goal.position)) }
	local function add(condition, sentence)
		if condition then table.insert(sentences, sentence) end
	end
	add(failure.shut_in, ("The companion is shut in at %s."):format(space.show(start)))
	-- Rock that it could dig is no obstacle: then the search merely ran out.
	add(why or not (goal.tunnel and cell),
		("It can get as near as %s, where %s is in the way."):format(space.show(failure.nearest), what))
	add(why, why)
	add(failure.lacked_filler, "It has too little dirt or cobble to pillar or bridge with.")
	add(failure.gave_up, "The search reached its limit, so there may be a long way round: try a place in between.")
	add(not goal.tunnel, "tunnel: true lets it dig, pillar and bridge.")
	return table.concat(sentences, " ")
end

return obstacles
