-- A far goal is approached in stages, since one search cannot cover the way, and the map between
-- may not be made yet. A stage has `left(x, y, z)`, how far there is to go, and `done(x, y, z, left)`.
local use = ...
local surface = use("world/surface")

local LENGTH = 32

local function flat_distance(x, z, to)
	return math.sqrt((x - to.x) ^ 2 + (z - to.z) ^ 2)
end

local function straight(start, goal)
	local to = goal.position
	local left = goal.left or function(x, y, z)
		return math.max(0, math.sqrt((x - to.x) ^ 2 + (y - to.y) ^ 2 + (z - to.z) ^ 2) - goal.radius)
	end
	local distance = left(start.x, start.y, start.z)
	local far = distance > LENGTH + 4
	local function done(x, y, z, remaining)
		return far and remaining <= distance - LENGTH or remaining < 1 and goal.met(x, y, z)
	end
	return { left = left, done = done, far = far }
end

-- Up first, since walking on the surface is ten times as fast as tunnelling under it.
local function climb(start, to)
	local top = math.min(to.y, start.y + LENGTH)
	return {
		left = function(x, y, z) return math.max(0, top - y) + flat_distance(x, z, to) / 8 end,
		done = function(x, y, z) return y >= top or y > start.y + 4 and not surface.is_below(vector.new(x, y, z)) end,
		far = true,
	}
end

-- Height is left for the end, or it would build a tower towards a distant hill.
local function overland(start, to)
	local enough = math.max(LENGTH / 2, flat_distance(start.x, start.z, to) - LENGTH)
	return {
		left = function(x, _, z) return flat_distance(x, z, to) end,
		done = function(_, _, _, remaining) return remaining <= enough end,
		far = true,
	}
end

-- The stages to try from `start`, best first.
return function(start, goal)
	local direct, to = straight(start, goal), goal.position
	if not (goal.tunnel and direct.far) then return { direct } end
	if to.y > start.y + 8 and surface.is_below(start) then return { climb(start, to), direct } end
	if flat_distance(start.x, start.z, to) > LENGTH + goal.radius then return { overland(start, to), direct } end
	return { direct }
end
