-- Tells the open air from caves and shafts, and finds the ground in a column.
local use = ...
local area, space, terrain = use("world/area"), use("world/space"), use("world/terrain")

local MAX_SCAN, NOON = 400, 0.5

local surface = {}

local function is_earth(kind)
	return kind.solid and not (kind.trunk or kind.leaves)
end

-- Daylight alone would not tell: it reaches the bottom of a shaft.
function surface.is_below(cell)
	local walls = 0
	for x = -3, 3, 6 do
		for z = -3, 3, 6 do
			local kind = terrain.at(cell.x + x, cell.y + 3, cell.z + z)
			if kind.solid and kind.ground then walls = walls + 1 end
		end
	end
	return walls == 4 or not terrain.kind(cell).trunk and minetest.get_natural_light(cell, NOON) == 0
end

local function is_outdoor_footing(x, y, z)
	return terrain.can_stand(x, y, z) and not terrain.at(x, y - 1, z).leaves and not surface.is_below(vector.new(x, y, z))
end

-- The place to stand at or beside a column. Among floors that daylight reaches, it is the one under `from`.
function surface.find(order, from)
	local cell = vector.new(from)
	local function scan(direction, goes_on)
		for _ = 1, MAX_SCAN do
			area.load(order, cell, 4)
			if not goes_on(terrain.kind(cell)) then return end
			cell.y = cell.y + direction
		end
	end
	scan(-1, function(kind) return not (is_earth(kind) or kind.liquid) end)
	scan(1, function(kind) return is_earth(kind) or kind.liquid or surface.is_below(cell) end)
	area.load(order, cell, 12)
	return space.nearest_cell(cell, 2, is_outdoor_footing) or space.nearest_cell(cell, 8, is_outdoor_footing)
		or error(("There is no open ground at x=%d, z=%d. Give y too."):format(from.x, from.z), 0)
end

return surface
