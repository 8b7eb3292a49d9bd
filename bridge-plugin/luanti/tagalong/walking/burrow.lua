-- A hole with a lid, which no monster can enter or see into.
local use = ...
local body, filler, hands = use("body/body"), use("walking/filler"), use("body/hands")
local goals, trail, walk = use("walking/goals"), use("walking/trail"), use("walking/walk")
local space, terrain = use("world/space"), use("world/terrain")

local DEPTH, QUICK_SECONDS, SLOW_SECONDS = 3, 5, 25

local burrow = {}

local function is_walled(x, y, z)
	for i = 2, 5 do
		if not terrain.at(x + space.SIDES[i].x, y, z + space.SIDES[i].z).floor then return false end
	end
	return true
end

function burrow.is_inside()
	local x, y, z = body.cell().x, body.cell().y, body.cell().z
	return is_walled(x, y, z) and is_walled(x, y + 1, z) and terrain.at(x, y + 2, z).solid
end

-- Whether a burrow can be dug in time under a cell, and be given a lid.
local function is_site(x, y, z, has_lid, max_seconds)
	local seconds = 0
	for depth = 1, DEPTH do
		local cell, name = vector.new(x, y - depth, z), terrain.at(x, y - depth, z).name
		if not (terrain.kind(cell).floor and (depth == 1 or is_walled(x, cell.y, z))) then return false end
		seconds, has_lid = seconds + (select(2, hands.tool_for(name)) or math.huge), has_lid or filler.comes_from(name)
		if seconds > max_seconds or not terrain.is_free_to_dig(cell) then return false end
	end
	return has_lid and terrain.at(x, y - DEPTH - 1, z).floor
end

local function site(order, max_seconds)
	local has_lid = filler.count(order) > 0
	local goal = goals.anywhere(function(x, y, z) return is_site(x, y, z, has_lid, max_seconds) end)
	goal.max_cells, goal.failure = 2500, "There is no ground nearby that it can dig itself into."
	return goal
end

function burrow.dig(order)
	if walk.try(order, site(order, QUICK_SECONDS)) then walk.to(order, site(order, SLOW_SECONDS)) end
	trail.note_work(body.cell())
	local lid = vector.offset(body.cell(), 0, -1, 0)
	for depth = 1, DEPTH do
		local cell = vector.offset(lid, 0, 1 - depth, 0)
		hands.dig(order, cell)
		for _ = 1, 20 do
			if body.cell().y > cell.y then order.step() end
		end
	end
	-- A lid needs a block beside it, which a slope may lack.
	if not filler.place(order, lid) then error("The companion could not close its burrow.", 0) end
end

function burrow.leave(order)
	walk.to(order, goals.near(vector.offset(body.cell(), 0, DEPTH, 0), 0.5, true))
end

return burrow
