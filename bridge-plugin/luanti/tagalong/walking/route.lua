-- Takes the body along the cells of one path.
local use = ...
local body, earthworks, moves = use("body/body"), use("walking/earthworks"), use("walking/moves")
local space, stride, trail = use("world/space"), use("walking/stride"), use("walking/trail")
local filler, surface = use("walking/filler"), use("world/surface")

local function still_possible(goal, from, to)
	local possible = false
	moves.survey(goal)(from.x, from.y, from.z, function(x, y, z)
		possible = possible or (x == to.x and y == to.y and z == to.z)
	end)
	return possible
end

local function runs_on(from, to, after)
	local straight = after and after.x - to.x == to.x - from.x and after.z - to.z == to.z - from.z
	local level_or_up = straight and to.y >= from.y and after.y >= to.y and (to.x ~= from.x or to.z ~= from.z)
	return level_or_up and not earthworks.are_needed(to, after)
end

-- Whether the cell at `i` is three down a shaft that is deep enough to hurt whoever falls in.
local function is_under_mouth_of_shaft(cells, i)
	local function is_in_shaft(offset)
		local cell = cells[i + offset]
		return cell and vector.equals(cell, vector.offset(cells[i], 0, -offset, 0))
	end
	return is_in_shaft(-3) and is_in_shaft(3) and not is_in_shaft(-4)
end

-- Returns true at the path's end, false after a setback, and nil if the goal has moved.
return function(order, cells, goal, trip)
	-- It starts from the middle of its cell only if it is going nowhere, or might catch a corner.
	local off_centre = vector.distance(vector.offset(body.position(), 0, 0.5, 0), cells[1]) > 0.25
	if off_centre and not (goal.moved and cells[2]) then stride.to(order, cells[1], cells[1], false, trip) end
	trail.extend(cells[1])
	for i = 2, #cells do
		local from, to = cells[i - 1], cells[i]
		if not still_possible(goal, from, to) then return false end
		if from.y - to.y > 1 or earthworks.are_needed(from, to) then trail.note_work(from) end
		if not earthworks.prepare(order, from, to) then return false end
		if not stride.to(order, from, to, runs_on(from, to, cells[i + 1]), trip) then
			trip.avoided[space.key(to.x, to.y, to.z)] = true
			return false
		end
		-- A lid of rock could shut it in, should its pick break.
		if is_under_mouth_of_shaft(cells, i) and not surface.is_below(cells[i - 3]) then
			filler.place(order, cells[i - 2], true)
		end
		stride.shut_doors(trip.doors)
		trail.extend(to)
		local left = vector.distance(to, trip.target or goal.position)
		trip.length = math.max(trip.length, left)
		order.progress(1 - left / trip.length, ("%d blocks to go"):format(left))
		if goal.moved and goal.moved() then return nil end
	end
	return true
end
