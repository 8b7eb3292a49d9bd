-- Where a walk should end. A goal has a `position`, the `radius` within which it may be met,
-- and `met(x, y, z)` for a cell. It may also have:
--   tunnel          it may dig and place blocks
--   block           a cell to leave as it is
--   moved()         whether to plan again
--   enough()        whether to stop at once, wherever it is
--   left(x, y, z)   the distance to go, if that is not to `position`
--   dread(x, y, z)  an added cost of a cell
--   urgent          only time counts, and no dive is too long
--   max_cells       a limit for the search
--   failure         what to say if there is no way
local use = ...
local body, surface, terrain = use("body/body"), use("world/surface"), use("world/terrain")

local REACH = 4.5

local goals = {}

-- The height may be given as that of the feet (8.5) or of their cell (9), or on foot as that of the floor.
function goals.near(position, radius, tunnel)
	local function met(x, y, z)
		local dx, dz = x - position.x, z - position.z
		local dy = math.max(0, math.abs(y - 0.25 - position.y) - 0.5)
		if tunnel then dy = math.ceil(dy) end
		return dx * dx + dy * dy + dz * dz <= radius * radius or math.max(math.abs(dx), math.abs(dz)) <= 0.5 and dy == 0
	end
	return { position = position, radius = radius, met = met, tunnel = tunnel }
end

-- The nearest cell that passes a test.
function goals.anywhere(met, tunnel)
	return { position = body.cell(), radius = math.huge, met = met, tunnel = tunnel }
end

-- On the ground at x and z, whatever its height.
function goals.ground(order, x, z, radius, tunnel)
	return goals.near(surface.find(order, vector.round(vector.new(x, body.cell().y, z))), radius, tunnel)
end

-- Near a player or a creature. It has `moved` once that has left the place it was planned for.
function goals.beside(object, radius, tunnel)
	local position = object:get_pos() or error("What the companion was walking to has gone.", 0)
	-- Someone who jumps or flies is met on the ground below.
	local ground = vector.round(vector.offset(position, 0, 0.1, 0))
	for _ = 1, 8 do
		if terrain.holds(terrain.at, ground.x, ground.y, ground.z) then break end
		ground.y = ground.y - 1
	end
	local goal = goals.near(vector.new(position.x, ground.y - 0.5, position.z), radius, tunnel)
	function goal.moved()
		local now = object:get_pos()
		return not now or vector.distance(now, position) > math.max(1, vector.distance(now, body.position()) / 4)
	end
	return goal
end

local function eye_in(x, y, z)
	return vector.new(x, y - 0.5 + body.EYE_HEIGHT, z)
end

-- Able to touch a block, and not standing on it.
function goals.touching(block, tunnel)
	local function met(x, y, z)
		if x == block.x and z == block.z and y > block.y then return false end
		local beside = math.abs(x - block.x) + math.abs(z - block.z) == 1 and (block.y == y or block.y == y + 1)
		local eye = eye_in(x, y, z)
		return beside or vector.distance(eye, block) <= REACH and terrain.in_sight(eye, block)
	end
	return { position = block, radius = REACH + 1, met = met, block = block, tunnel = tunnel }
end

-- Able to put a block in a cell, and not standing in it.
function goals.placing(cell, tunnel)
	local function met(x, y, z)
		if x == cell.x and z == cell.z and (cell.y == y or cell.y == y + 1) then return false end
		return vector.distance(eye_in(x, y, z), cell) <= REACH
	end
	return { position = cell, radius = REACH + 1, met = met, block = cell, tunnel = tunnel }
end

return goals
