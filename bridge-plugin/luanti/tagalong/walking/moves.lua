-- The moves that the body can make from a cell. The engine's find_path would do for a body one
-- block tall that takes lava for air.
local use = ...
local hands, terrain = use("body/hands"), use("world/terrain")

local MAX_DROP, MAX_DIVE, NEVER = 3, 12, math.huge
local STRAIGHT = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local DIAGONAL = { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }

local moves = { MAX_DROP = MAX_DROP }

-- A number for each cell within 512 of another.
function moves.key(x, y, z)
	return (x % 1024 * 1024 + y % 1024) * 1024 + z % 1024
end

local function remembering(compute)
	local known = {}
	return function(x, y, z)
		local key = moves.key(x, y, z)
		known[key] = known[key] or compute(x, y, z)
		return known[key]
	end
end

-- Returns each_move(x, y, z, visit), which calls visit(x, y, z, cost). It reads each block once.
function moves.survey(goal)
	local at, dig_seconds, escaping = remembering(terrain.at), {}, false

	local dig_cost = remembering(function(x, y, z)
		local cell, name = vector.new(x, y, z), at(x, y, z).name
		dig_seconds[name] = dig_seconds[name] or select(2, hands.tool_for(name)) or NEVER
		local spared = goal.block and vector.equals(cell, goal.block)
		if spared or dig_seconds[name] == NEVER or not terrain.is_free_to_dig(cell) then return NEVER end
		return 2 + dig_seconds[name] * 3
	end)

	-- The cost of making room in a column, from `bottom` to `top`.
	local function room(x, bottom, top, z)
		local cost = 0
		for y = bottom, top do
			local kind = at(x, y, z)
			if kind.harmful then cost = cost + (escaping and 20 or NEVER) end
			if kind.door then cost = cost + 1 end
			if kind.solid then cost = cost + (goal.tunnel and dig_cost(x, y, z) or NEVER) end
			if cost == NEVER then return NEVER end
		end
		-- Sand above a hole would come down on its head.
		return at(x, top, z).solid and at(x, top + 1, z).falls and NEVER or cost
	end

	local discomfort = remembering(function(x, y, z)
		local cost = (at(x, y, z).liquid and 2 or 0) + (at(x, y + 1, z).liquid and 10 or 0)
		for _, side in ipairs(STRAIGHT) do
			local sx, sz = x + side[1], z + side[2]
			if at(sx, y, sz).harmful or at(sx, y - 1, sz).harmful then return cost + 5 end
		end
		return cost
	end)

	local function landing(x, y, z)
		for drop = 0, MAX_DIVE do
			local kind = at(x, y - drop, z)
			if drop > 0 and (kind.solid or kind.harmful) then return end
			if terrain.holds(at, x, y - drop, z) then return (drop <= MAX_DROP or kind.liquid) and drop end
		end
	end

	local function open(x, y, z)
		return not at(x, y, z).solid and not at(x, y + 1, z).solid and room(x, y, y + 1, z) == 0
			and not at(x, y - 1, z).harmful
	end

	return function(x, y, z, visit)
		local here = at(x, y, z)
		escaping = here.harmful
		local function offer(nx, ny, nz, cost)
			if cost < NEVER then visit(nx, ny, nz, cost + discomfort(nx, ny, nz)) end
		end

		for _, side in ipairs(STRAIGHT) do
			local nx, nz = x + side[1], z + side[2]
			local level = room(nx, y, y + 1, nz)
			local drop = level < NEVER and landing(nx, y, nz)
			-- A drop of two cannot be climbed again, so it has to save a real detour.
			if drop then offer(nx, y - drop, nz, 1 + level + drop * drop * 0.5) end
			if at(nx, y, nz).floor then
				offer(nx, y + 1, nz, 1.5 + room(x, y + 2, y + 2, z) + room(nx, y + 1, y + 2, nz))
			end
			if goal.tunnel and at(nx, y - 1, nz).solid and at(nx, y - 2, nz).floor then
				offer(nx, y - 1, nz, 1.5 + room(nx, y - 1, y + 1, nz))
			end
		end
		for _, side in ipairs(DIAGONAL) do
			local nx, nz = x + side[1], z + side[2]
			local clear = not here.door and open(nx, y, nz) and open(nx, y, z) and open(x, y, nz)
			if clear and terrain.holds(at, nx, y, nz) then offer(nx, y, nz, 1.42) end
		end
		if (here.liquid or here.climbable) and terrain.holds(at, x, y + 1, z) then
			offer(x, y + 1, z, 1.5 + room(x, y + 1, y + 2, z))
		end
		if at(x, y - 1, z).climbable then offer(x, y - 1, z, 1.5 + room(x, y - 1, y - 1, z)) end
	end
end

return moves
