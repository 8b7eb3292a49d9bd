-- Getting away from mobs.
local use = ...
local body, moves, stride = use("body/body"), use("walking/moves"), use("walking/stride")
local earthworks, goals = use("walking/earthworks"), use("walking/goals")

local retreat = {}

-- How far a cell is from the nearest of some entities, as they stood when they were listed.
local function clearance(threats, x, y, z)
	local least = math.huge
	for _, threat in ipairs(threats) do
		local at = threat.position
		least = math.min(least, math.sqrt((x - at.x) ^ 2 + (y - 0.5 - at.y) ^ 2 + (z - at.z) ^ 2))
	end
	return least
end

-- Any place that is `gain` blocks further from the threats, by a way that gives them a wide berth.
function retreat.goal(threats, gain)
	local start = body.cell()
	local wanted = clearance(threats, start.x, start.y, start.z) + gain
	local function left(x, y, z) return math.max(0, wanted - clearance(threats, x, y, z)) end
	local goal = goals.anywhere(function(x, y, z) return left(x, y, z) == 0 end)
	goal.left, goal.max_cells = left, 600
	function goal.dread(x, y, z) return math.max(0, 4 - clearance(threats, x, y, z)) * 3 end
	return goal
end

-- One step back in a fight, if there is room for it. Returns whether it took one.
function retreat.step(order, threats)
	local from = body.cell()
	local best, best_score = nil, clearance(threats, from.x, from.y, from.z) + 0.2
	moves.survey({})(from.x, from.y, from.z, function(x, y, z, cost)
		local score, to = clearance(threats, x, y, z) - (cost - 1) / 4, vector.new(x, y, z)
		if score > best_score and cost < 3 and not earthworks.are_needed(from, to) then best, best_score = to, score end
	end)
	return best ~= nil and stride.to(order, from, best, best.y == from.y, { doors = {} })
end

return retreat
