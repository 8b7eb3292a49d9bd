-- Working on a block that is already within reach, through the game's own callbacks.
local use = ...
local actor, body, inventory = use("body/actor"), use("body/body"), use("body/inventory")
local space, terrain = use("world/space"), use("world/terrain")
local tools = use("body/tools")

-- The engine's own pause between two blocks placed with the button held.
local PLACE_SECONDS = 0.25
-- The top of a tall plant drops this far from the block that was dug.
local DROP_RADIUS = 4

local hands = { tool_for = tools.best, needed_tool = tools.plainest }

-- The block, the tool's slot and the seconds; or an error that says why it cannot be dug.
function hands.expect_diggable(cell)
	local node = minetest.get_node(cell)
	if node.name == "air" then error(("There is only air at %s."):format(space.show(cell)), 0) end
	terrain.expect_unprotected(cell)
	local slot, seconds = hands.tool_for(node.name)
	if not seconds then error(tools.lack(node.name), 0) end
	return node, slot, seconds
end

function hands.swing(target)
	body.rest()
	body.face(target)
	body.pose("mine")
end

-- Takes a dropped item into the inventory, as far as it fits. Returns how many it took.
function hands.pick_up(object)
	local entity = object:get_luaentity()
	local stack = ItemStack(entity.itemstring)
	local left = inventory.add(stack)
	if left:is_empty() then
		entity.itemstring = ""
		object:remove()
	elseif left:get_count() < stack:get_count() then
		entity:set_item(left)
	end
	return stack:get_count() - left:get_count()
end

-- Some games drop what is dug on the ground, for a player to walk over. Returns whether all fitted.
local function collect_drops(cell, lying_before)
	local fitted = true
	for _, object in ipairs(minetest.get_objects_inside_radius(cell, DROP_RADIUS)) do
		local entity = object:get_luaentity()
		if not lying_before[object] and entity and entity.name == "__builtin:item" then
			hands.pick_up(object)
			fitted = fitted and entity.itemstring == ""
		end
	end
	return fitted
end

-- Returns the block's name, whether its drops fitted in the inventory, and the tool if that broke.
function hands.dig(order, cell)
	local node, slot, seconds = hands.expect_diggable(cell)
	inventory.slot = slot
	local tool, spent = inventory.wielded():get_name(), 0
	hands.swing(cell)
	while spent < seconds do
		order.progress(spent / seconds, "digging " .. node.name)
		spent = spent + order.step()
		body.object()
	end
	-- The block or the tool changed under its hands, as when grass spreads to dirt.
	if minetest.get_node(cell).name ~= node.name or inventory.wielded():get_name() ~= tool then
		return hands.dig(order, cell)
	end
	local lying = table.key_value_swap(minetest.get_objects_inside_radius(cell, DROP_RADIUS))
	local dug = minetest.registered_nodes[node.name].on_dig(vector.new(cell), node, actor)
	if dug == false or (not dug and minetest.get_node(cell).name == node.name) then
		error(("The game does not let %s be dug. It may be locked, or hold items."):format(node.name), 0)
	end
	local broke = tool ~= "" and inventory.wielded():get_name() ~= tool and tool or nil
	if broke then body.report("tool_broke", { item = broke }) end
	return node.name, collect_drops(cell, lying), broke
end

function hands.pointing_at(cell, from)
	return { type = "node", under = vector.new(cell), above = vector.new(from or vector.offset(cell, 0, 1, 0)) }
end

-- The neighbour to place against, or an error that says why nothing can be placed.
function hands.expect_vacant(cell)
	terrain.expect_unprotected(cell)
	local kind = terrain.kind(cell)
	if not kind.replaceable then error(("%s already holds %s."):format(space.show(cell), kind.name), 0) end
	for _, player in ipairs(minetest.get_connected_players()) do
		local gap = vector.subtract(cell, player:get_pos())
		if math.abs(gap.x) < 0.8 and math.abs(gap.z) < 0.8 and gap.y > -0.45 and gap.y < 2.2 then
			error(("A player stands at %s."):format(space.show(cell)), 0)
		end
	end
	for _, side in ipairs(space.SIDES) do
		local neighbour = vector.add(cell, side)
		if not terrain.kind(neighbour).replaceable then return neighbour end
	end
	error(("There is nothing beside %s to place it against."):format(space.show(cell)), 0)
end

function hands.place(order, cell, item)
	hands.swing(cell)
	order.wait(PLACE_SECONDS)
	local against, before = hands.expect_vacant(cell), terrain.kind(cell).name
	local stack = inventory.wield(item)
	local name, count = stack:get_name(), stack:get_count()
	local left = stack:get_definition().on_place(stack, actor, hands.pointing_at(against, cell))
	if left then actor:set_wielded_item(left) end
	-- Sand is gone from the cell at once if it has room to fall.
	if terrain.kind(cell).name == before and inventory.wielded():get_count() == count then
		error(("The game does not let %s be placed at %s."):format(name, space.show(cell)), 0)
	end
	return name
end

-- A right click with the bare hand, as on a door.
function hands.activate(cell)
	local node = minetest.get_node(cell)
	local click = (minetest.registered_nodes[node.name] or {}).on_rightclick
	if not click then error(("%s does nothing when clicked."):format(node.name), 0) end
	inventory.slot = nil
	local received = click(vector.new(cell), node, actor, ItemStack(""), hands.pointing_at(cell))
	if type(received) == "userdata" then hands.keep(received) end
end

-- Into the inventory, or on the ground if that is full.
function hands.keep(stack)
	local left = inventory.add(stack)
	if not left:is_empty() then minetest.add_item(body.eye(), left) end
end

return hands
