-- The moves that the body can make from a cell. The engine's find_path would do for a body one
-- block tall that takes lava for air.
local use = ...
local new_costs, terrain = use("walking/costs"), use("world/terrain")

local MAX_DROP, MAX_PLUNGE, NEVER = 3, 12, math.huge
local STRAIGHT = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local DIAGONAL = { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }

local moves = { MAX_DROP = MAX_DROP }

-- Returns each_move(x, y, z, visit), and the blocks as it saw them. For each move it calls
-- visit(x, y, z, cost, filler gained, whether it places one).
function moves.survey(goal)
	local costs = new_costs(goal)
	local at, room = costs.at, costs.room
	local visit, desperate

	local function offer(x, y, z, cost, gained, places)
		if cost < NEVER then visit(x, y, z, cost + costs.discomfort(x, y, z), gained or 0, places) end
	end

	-- Sand with nothing under it stays up only until a block beside it is dug.
	local function is_firm(x, y, z)
		while at(x, y, z).falls do y = y - 1 end
		return at(x, y, z).solid
	end

	-- How far it falls from a cell, if that is safe.
	local function landing(x, y, z)
		for drop = 0, MAX_PLUNGE do
			local kind = at(x, y - drop, z)
			if drop > 0 and (kind.solid or kind.harmful) then return end
			if terrain.holds(at, x, y - drop, z) then
				if goal.tunnel and at(x, y - drop - 1, z).falls and not is_firm(x, y - drop - 1, z) then return end
				return (drop <= MAX_DROP or kind.liquid) and drop
			end
		end
	end

	local function is_open(x, y, z)
		return not at(x, y, z).solid and not at(x, y + 1, z).solid and room(x, y, y + 1, z) == 0
			and not at(x, y - 1, z).harmful
	end

	local function sideways(x, y, z, nx, nz, standing)
		local level, gained = room(nx, y, y + 1, nz, desperate)
		local drop = level < NEVER and landing(nx, y, nz)
		-- A drop of two cannot be climbed again, so it has to save a real detour.
		local litter = drop and drop > 0 and costs.is_scaffold(x, y - 1, z) and 2 or 0
		if drop then offer(nx, y - drop, nz, 1 + level + drop * drop * 0.5 + litter, gained) end
		if level < NEVER and standing and not terrain.holds(at, nx, y, nz) and not at(nx, y - 1, nz).solid then
			offer(nx, y, nz, 2 + level + costs.fill(nx, y - 1, nz), gained, true)
		end
		if at(nx, y, nz).floor then
			local above, from_above = room(x, y + 2, y + 2, z, desperate)
			if at(x, y + 2, z).thin then above = NEVER end
			local ahead, from_ahead = room(nx, y + 1, y + 2, nz, desperate)
			offer(nx, y + 1, nz, 1.5 + above + ahead, from_above + from_ahead)
		end
		if goal.tunnel and at(nx, y - 1, nz).solid and landing(nx, y - 1, nz) == 0 then
			local stair, from_stair = room(nx, y - 1, y + 1, nz)
			offer(nx, y - 1, nz, 1.5 + stair, from_stair)
		end
	end

	local function upwards(x, y, z, standing)
		local here = at(x, y, z)
		if (here.liquid or here.climbable) and terrain.holds(at, x, y + 1, z) then
			offer(x, y + 1, z, 1.5 + room(x, y + 1, y + 2, z, desperate))
		elseif standing and goal.tunnel and not at(x, y + 2, z).thin then
			local above, gained = room(x, y + 2, y + 2, z)
			offer(x, y + 1, z, 1 + above + costs.fill(x, y, z), gained, true)
		end
	end

	local function downwards(x, y, z)
		local below = at(x, y - 1, z)
		if below.climbable or below.liquid then return offer(x, y - 1, z, 1.5 + room(x, y - 1, y - 1, z)) end
		if not below.solid or at(x, y, z).thin then return end
		local cost, gained = costs.underfoot(x, y - 1, z)
		local drop = cost < NEVER and landing(x, y - 1, z)
		if not drop or drop >= MAX_DROP or at(x, y - 1 - drop, z).liquid then return end
		-- It takes a pillar down rather than jump off and leave it.
		if costs.is_scaffold(x, y - 1, z) then cost = 0 end
		offer(x, y - 1 - drop, z, 0.5 + cost + drop * drop, gained)
	end

	return function(x, y, z, visitor)
		local here, below = at(x, y, z), at(x, y - 1, z)
		visit, desperate = visitor, here.harmful or at(x, y + 1, z).harmful
		-- With nothing under it, the cell was reached over a block that it will have placed.
		local standing = below.floor or not terrain.holds(at, x, y, z)
		for _, side in ipairs(STRAIGHT) do sideways(x, y, z, x + side[1], z + side[2], standing) end
		for _, side in ipairs(DIAGONAL) do
			local nx, nz = x + side[1], z + side[2]
			local clear = not here.door and is_open(nx, y, nz) and is_open(nx, y, z) and is_open(x, y, nz)
			if clear and terrain.holds(at, nx, y, nz) then offer(nx, y, nz, 1.42) end
		end
		upwards(x, y, z, standing)
		downwards(x, y, z)
	end, at
end

return moves
