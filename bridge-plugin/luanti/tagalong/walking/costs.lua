-- What it costs to pass through, dig or fill a cell. One is the time of a step on level ground.
local use = ...
local filler, hands = use("walking/filler"), use("body/hands")
local built, space, terrain = use("world/built"), use("world/space"), use("world/terrain")

local NEVER, MAX_CAVE_IN = math.huge, 8

local function remembering(compute)
	local known = {}
	return function(x, y, z)
		local key = space.key(x, y, z)
		known[key] = known[key] or compute(x, y, z)
		return known[key]
	end
end

-- Rock that a bare hand only scrapes away is a last resort, however hasty the search has grown.
local function effort_of(name)
	local _, seconds, harvests = hands.tool_for(name)
	return seconds and 2 + seconds * (harvests and 3 or 15) or NEVER
end

-- The costs on the way to one goal. Each block is read once, so they soon go out of date.
return function(goal)
	local at, efforts, gains = remembering(terrain.at), {}, {}
	local costs = { at = at }

	local function is_spared(cell)
		return goal.block and vector.equals(cell, goal.block)
	end

	function costs.is_scaffold(x, y, z)
		return filler.is_one(at(x, y, z).name) and built.is_scaffold(vector.new(x, y, z))
	end

	local dig = remembering(function(x, y, z)
		local cell, name = vector.new(x, y, z), at(x, y, z).name
		if is_spared(cell) or not (goal.tunnel or costs.is_scaffold(x, y, z)) then return NEVER end
		efforts[name] = efforts[name] or effort_of(name)
		return efforts[name] < NEVER and terrain.is_free_to_dig(cell) and efforts[name] or NEVER
	end)

	local function gain(name)
		gains[name] = gains[name] or filler.comes_from(name) and 1 or 0
		return gains[name]
	end

	-- The cost of making room in a column, and the filler that this yields. A body that is already
	-- being hurt is `desperate`, and will cross more of the same to get out.
	function costs.room(x, bottom, top, z, desperate)
		local cost, gained = 0, 0
		for y = bottom, top do
			local kind = at(x, y, z)
			if kind.harmful then cost = cost + (desperate and 20 or NEVER) end
			if kind.door then cost = cost + 1 end
			if kind.solid or kind.thin and y > bottom then
				cost = cost + dig(x, y, z)
				gained = gained + (cost < NEVER and gain(kind.name) or 0)
			end
			if cost == NEVER then return NEVER, 0 end
		end
		if not at(x, top, z).solid then return cost, gained end
		-- Sand above the hole comes down, and has to be dug too.
		for y = top + 1, top + MAX_CAVE_IN do
			if not at(x, y, z).falls then return cost, gained end
			cost = cost + 8 + dig(x, y, z)
		end
		return NEVER, 0
	end

	-- The same for the block that it stands on, where nothing can come down.
	function costs.underfoot(x, y, z)
		return at(x, y, z).harmful and NEVER or dig(x, y, z), gain(at(x, y, z).name)
	end

	costs.fill = remembering(function(x, y, z)
		local cell = vector.new(x, y, z)
		if not goal.tunnel or is_spared(cell) then return NEVER end
		-- A block that is there now will have been dug by then.
		return (at(x, y, z).solid or terrain.is_free_to_fill(cell)) and 5 or NEVER
	end)

	costs.discomfort = remembering(function(x, y, z)
		local cost = goal.urgent and 0 or (at(x, y, z).liquid and 2 or 0) + (at(x, y + 1, z).liquid and 6 or 0)
		if goal.dread then cost = cost + goal.dread(x, y, z) end
		for i = 2, 5 do
			local sx, sz = x + space.SIDES[i].x, z + space.SIDES[i].z
			if at(sx, y, sz).harmful or at(sx, y - 1, sz).harmful then return cost + 5 end
		end
		return cost
	end)

	return costs
end
