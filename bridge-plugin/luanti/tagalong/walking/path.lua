-- A* over the body's moves, for one stage of the way.
local use = ...
local heap, moves = use("walking/heap"), use("walking/moves")
local area, space = use("world/area"), use("world/space")

-- The cells that it searches without getting nearer before it gives up. A tunneller has more ways
-- round, and each cell costs it more to judge.
local MAX_CELLS, MAX_TUNNEL_CELLS = 15000, 2500
local PATIENCE_CELLS, MAX_HASTE = 400, 32
-- Steps with the head under water, which leave breath for the way back.
local MAX_DIVE = 24
local WORTHWHILE_GAIN, FETCH_COST = 8, 10

local function route_to(last)
	local route = { shortage = 0 }
	while last do
		route[last.steps + 1] = vector.new(last.x, last.y, last.z)
		route.shortage = math.max(route.shortage, -last.stock)
		last = last.previous
	end
	return route
end

local function reranked(open, haste)
	local entries = {}
	for _, entry in ipairs(open) do
		entry.rank = entry.cost + entry.left * haste
		heap.push(entries, entry)
	end
	return entries
end

-- Returns the cells from `start` to the stage's end, with the `shortage` of filler for them. Or else
-- nil and { nearest, gave_up, lacked_filler }. `trip` has the `avoided` keys, its `stock` of filler,
-- and whether it `may_fetch` more.
return function(order, start, goal, stage, trip)
	local each_move, at = moves.survey(goal)
	local open, costs, loaded = {}, { [space.key(start.x, start.y, start.z)] = 0 }, {}
	local distance = stage.left(start.x, start.y, start.z)
	local current = {
		x = start.x, y = start.y, z = start.z, cost = 0, steps = 0, left = distance, stock = trip.stock, dive = 0,
	}
	local nearest, searched, lacked_filler = current, 0, false
	-- Overrating what is left gives a slightly longer path for far less searching.
	local haste = goal.tunnel and 2 or 1.3

	local function consider(x, y, z, step_cost, gained, places)
		local key, cost, stock = space.key(x, y, z), current.cost + step_cost, current.stock + gained
		if places and stock <= 0 then
			lacked_filler, cost = true, cost + FETCH_COST
			if not trip.may_fetch then return end
		end
		local dive = not goal.urgent and at(x, y + 1, z).drowns and current.dive + 1 or 0
		if trip.avoided[key] or dive > MAX_DIVE or (costs[key] or math.huge) <= cost + 0.5 then return end
		costs[key] = cost
		local left = stage.left(x, y, z)
		heap.push(open, {
			x = x, y = y, z = z, cost = cost, steps = current.steps + 1, previous = current,
			left = left, rank = cost + left * haste, stock = places and stock - 1 or stock, dive = dive,
		})
	end

	local allowance = goal.tunnel and (stage.far and 3 or 1) * MAX_TUNNEL_CELLS or MAX_CELLS
	local limit = goal.max_cells or allowance
	while current and searched < limit do
		local x, y, z = current.x, current.y, current.z
		local key, region = space.key(x, y, z), space.key(x - x % 4, y - y % 4, z - z % 4)
		if current.cost <= costs[key] then
			-- Expanded once only: under a growing haste, reopening cells would use up the search.
			costs[key] = -1
			local may_rest = current.dive == 0 or not stage.far
			if may_rest and stage.done(x, y, z, current.left) then return route_to(current) end
			if may_rest and current.left < nearest.left then
				nearest, limit = current, goal.max_cells or searched + allowance
			end
			-- It loads more than it needs, so as to wait for the map less often.
			if not (loaded[region] or area.is_loaded(current, 14)) then area.load(order, current, 30) end
			loaded[region], searched = true, searched + 1
			each_move(x, y, z, consider)
			-- Rock costs so much more than the estimate that a patient search would fill the hill.
			if goal.tunnel and searched % PATIENCE_CELLS == 0 and haste < MAX_HASTE then
				haste = haste * 2
				open = reranked(open, haste)
			end
			order.breathe()
		end
		current = heap.pop(open)
	end
	if (stage.far or current and goal.tunnel) and nearest.left <= distance - WORTHWHILE_GAIN then
		return route_to(nearest)
	end
	return nil, {
		nearest = vector.new(nearest.x, nearest.y, nearest.z), gave_up = current ~= nil,
		shut_in = searched < 10, lacked_filler = lacked_filler and not trip.may_fetch,
	}
end
