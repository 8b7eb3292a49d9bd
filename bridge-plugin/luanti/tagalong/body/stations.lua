-- Crafting tables and furnaces, which the companion carries and sets down where it needs them.
local use = ...
local body, hands, inventory = use("body/body"), use("body/hands"), use("body/inventory")
local goals, walk = use("walking/goals"), use("walking/walk")
local space, terrain = use("world/space"), use("world/terrain")

local SEARCH_RANGE = 16

local stations = {}

-- The nearest cell in sight that passes `test`, and that the body is not in.
local function cell_beside(test)
	local feet, position = body.cell(), body.position()
	return space.nearest_cell(feet, 2, function(x, y, z)
		local in_body = math.abs(x - position.x) < 0.8 and math.abs(z - position.z) < 0.8 and y < feet.y + 2
		local cell = vector.new(x, y, z)
		return y >= feet.y and not in_body and test(cell) and terrain.in_sight(body.eye(), cell)
	end)
end

local function has_room(cell)
	return not terrain.kind(cell).liquid and pcall(hands.expect_vacant, cell)
end

local function can_clear(cell)
	return terrain.is_free_to_dig(cell) and not terrain.at(cell.x, cell.y + 1, cell.z).falls
		and select(2, hands.tool_for(terrain.kind(cell).name))
end

-- Places an item nearby, in a niche that it digs if need be. Returns the cell.
function stations.set_down(order, item)
	inventory.slots_of(item)
	local cell = cell_beside(has_room) or cell_beside(can_clear)
	if not cell then error(("There is no room for %s at %s."):format(item, space.show(body.position())), 0) end
	if not terrain.kind(cell).replaceable then hands.dig(order, cell) end
	hands.place(order, cell, item)
	return cell
end

-- Runs `work` within reach of a block: its own, which it takes along again, or else one nearby.
function stations.at(order, block, work)
	if inventory.ref:contains_item("main", block) then
		local cell = stations.set_down(order, block)
		local ok, result = pcall(work)
		hands.dig(order, cell)
		return ok and result or error(result, 0)
	end
	local cell = minetest.find_node_near(body.cell(), SEARCH_RANGE, block)
	if not cell then error(("That needs %s, carried or within %d blocks."):format(block, SEARCH_RANGE), 0) end
	walk.to(order, goals.touching(cell))
	return work()
end

return stations
