-- Takes the body to a goal: plans, follows the plan, and plans again when the world differs.
local use = ...
local body, filler, hands = use("body/body"), use("walking/filler"), use("body/hands")
local goals, obstacles, stages = use("walking/goals"), use("walking/obstacles"), use("walking/stages")
local find_path, follow = use("walking/path"), use("walking/route")
local stride, trail = use("walking/stride"), use("walking/trail")
local area, built, space = use("world/area"), use("world/built"), use("world/space")
local surface, terrain = use("world/surface"), use("world/terrain")

-- Plans in a row that may bring it no nearer.
local MAX_SETBACKS = 8
local FAR = 16

local walk = {}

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

-- What the plans of one walk share. Only one that `builds` spends filler, or fetches more.
local function new_trip(builds, target)
	return { avoided = {}, doors = {}, length = 1, may_spend = builds, may_fetch = builds, target = target }
end

local function plan(order, start, goal, trip)
	trip.stock = goal.tunnel and trip.may_spend and filler.count(order) or 0
	local cells, failure
	for _, stage in ipairs(stages(start, goal)) do
		cells, failure = find_path(order, start, goal, stage, trip)
		if cells then return cells end
	end
	trip.enclosed = not failure.gave_up
	return nil, obstacles.explain(start, goal, failure)
end

local travel

-- Digs earth or rock nearby until it has `count` blocks of filler. Returns whether it got them.
local function fetch_filler(order, count)
	local centre, tried = body.cell(), {}
	local function is_source(x, y, z)
		local cell, name = vector.new(x, y, z), terrain.at(x, y, z).name
		if y < centre.y - 1 or x == centre.x and z == centre.z or tried[space.key(x, y, z)] then return false end
		return filler.comes_from(name) and not built.is_scaffold(cell) and terrain.is_free_to_dig(cell)
	end
	for _ = 1, count + 4 do
		local cell = filler.count(order) < count and space.nearest_cell(centre, 6, is_source)
		if not cell then break end
		local problem = travel(order, function() return goals.touching(cell, true) end, new_trip(false))
		if problem then break end
		if is_source(cell.x, cell.y, cell.z) then hands.dig(order, cell) end
		tried[space.key(cell.x, cell.y, cell.z)] = true
	end
	return filler.count(order) >= count
end

-- Returns nothing on arrival, or else why it cannot get there.
function travel(order, aim, trip)
	local nearest, setbacks = math.huge, 0
	while setbacks < MAX_SETBACKS do
		body.rest()
		local start, goal = footing(order), aim()
		trip.enough = goal.enough
		if goal.enough and goal.enough() then return end
		if not goal.met(start.x, start.y, start.z) then obstacles.expect_footing(order, goal) end
		local cells, problem = plan(order, start, goal, trip)
		if not cells then return problem end
		local last, outcome = cells[#cells], false
		if cells.shortage > 0 then
			trip.may_fetch = fetch_filler(order, trip.stock + cells.shortage + 1)
		else
			outcome = follow(order, cells, goal, trip)
		end
		if outcome and goal.met(last.x, last.y, last.z) then return end
		local left = vector.distance(body.position(), goal.position)
		if outcome == nil or left < nearest - 1 then nearest, setbacks = left, 0 else setbacks = setbacks + 1 end
	end
	return ("The companion is stuck at %s."):format(space.show(body.position()))
end

-- Goes back along its trail as far as that helps. Returns whether there was such a way.
local function retrace(order, goal, weight)
	local start = body.cell()
	if not goal.tunnel or vector.distance(start, goal.position) < FAR then return false end
	local places, trip = trail.back_towards(start, goal.position, weight), new_trip(true, goal.position)
	for _, place in ipairs(places) do
		if travel(order, function() return goals.near(place, 1, true) end, trip) then break end
	end
	return #places > 0
end

local function go(order, aim, trip)
	if surface.is_below(footing(order)) then retrace(order, aim(), 4) end
	local problem = travel(order, aim, trip)
	if problem and surface.is_below(body.cell()) and retrace(order, aim(), 1000) then
		return travel(order, aim, new_trip(true))
	end
	return problem
end

-- Even without `tunnel`, it may make its way out of its own diggings. Returns whether it has climbed out.
local function leave_diggings(order, goal, trip)
	local cell = body.cell()
	local entry = not (goal.tunnel or goal.max_cells) and trail.entry_of_diggings(cell)
	if not (entry and entry.y > cell.y and (trip.enclosed or surface.is_below(cell))) then return false end
	-- What it was sent to may be down here, and out of reach for another reason.
	if not trip.enclosed and surface.is_below(vector.round(goal.position)) then return false end
	return not go(order, function() return goals.near(entry, 0.5, true) end, new_trip(true))
end

-- `aim` is a goal, or a function that gives the goal as it is now. Returns why it cannot get there.
function walk.try(order, aim)
	local current, trip = type(aim) == "function" and aim or function() return aim end, new_trip(true)
	body.rest()
	local problem = go(order, current, trip)
	if problem and leave_diggings(order, current(), trip) then problem = go(order, current, new_trip(true)) end
	body.rest()
	return problem
end

function walk.to(order, aim)
	local problem = walk.try(order, aim)
	if problem then error(problem, 0) end
end

-- Takes down the pillar that it stands on.
function walk.climb_down(order)
	local bottom = footing(order)
	while built.is_scaffold(vector.offset(bottom, 0, -1, 0)) and terrain.at(bottom.x, bottom.y - 2, bottom.z).floor do
		bottom.y = bottom.y - 1
	end
	-- A filled shaft is no pillar.
	while surface.is_below(bottom) and bottom.y < body.cell().y do bottom.y = bottom.y + 1 end
	travel(order, function() return goals.near(bottom, 0.5, true) end, new_trip(false))
	body.rest()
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
