-- Working on a block that is already within reach, through the game's own callbacks.
local use = ...
local actor, body, inventory = use("body/actor"), use("body/body"), use("body/inventory")
local space, terrain = use("world/space"), use("world/terrain")

local hands = {}

-- The slot of the fastest tool for a block, and the seconds it takes; nil seconds if none can.
function hands.tool_for(name)
	local definition = minetest.registered_nodes[name]
	if not definition or not definition.diggable then return end
	local slot, speed = inventory.best(function(stack)
		local digging = minetest.get_dig_params(definition.groups, stack:get_tool_capabilities())
		return digging.diggable and -digging.time
	end)
	return slot, speed and -speed
end

-- The block, the tool's slot and the seconds; or an error that says why it cannot be dug.
function hands.expect_diggable(cell)
	local node = minetest.get_node(cell)
	if node.name == "air" then error(("There is only air at %s."):format(space.show(cell)), 0) end
	terrain.expect_unprotected(cell)
	local slot, seconds = hands.tool_for(node.name)
	if not seconds then error(("The companion has no tool that digs %s."):format(node.name), 0) end
	return node, slot, seconds
end

function hands.swing(target)
	body.rest()
	body.face(target)
	body.pose("mine")
end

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
	local dug = minetest.registered_nodes[node.name].on_dig(vector.new(cell), node, actor)
	if dug == false or (not dug and minetest.get_node(cell).name == node.name) then
		error(("The game does not let %s be dug. It may be locked, or hold items."):format(node.name), 0)
	end
	return node.name
end

function hands.pointing_at(cell, from)
	return { type = "node", under = vector.new(cell), above = vector.new(from or vector.offset(cell, 0, 1, 0)) }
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
