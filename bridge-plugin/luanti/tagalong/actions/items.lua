local use = ...
local actor, body, hands, inventory = use("body/actor"), use("body/body"), use("body/hands"), use("body/inventory")
local goals, walk = use("walking/goals"), use("walking/walk")
local entities, items, terrain = use("world/entities"), use("world/items"), use("world/terrain")
local hunger, owner, schema = use("body/hunger"), use("owner"), use("schema")

local function nearest_item(item, range)
	local wanted = item and items.meaning(item)
	for _, entity in ipairs(entities.near(body.position(), range)) do
		if entity.item and (not wanted or wanted[entity.item]) then return entity.object end
	end
	error(("No %s lies within %g blocks."):format(item or "item", range), 0)
end

local actions = {}

actions.use_item = {
	description = "Eat or use an item. With x, y and z, use it on that block, as with a hoe or a bucket.",
	parameters = schema.place({ item = schema.ITEM }),
	required = { "item" },
	run = function(parameters, order)
		body.object()
		local stack, pointed = inventory.wield(parameters.item), { type = "nothing" }
		local name, definition = stack:get_name(), stack:get_definition()
		if hunger.is_food(name) and not parameters.x then
			hunger.eat(order, name)
			return { used = name, health = body.exists() and actor:get_hp() or 0 }
		end
		-- Some games work a hoe or a bucket with the button that places.
		local on_use = definition.on_use or parameters.x and definition.type ~= "node" and rawget(definition, "on_place")
		if not on_use then error(("%s cannot be eaten or used."):format(name), 0) end
		if parameters.x or parameters.y or parameters.z then
			if not (parameters.x and parameters.y and parameters.z) then error("Give all of x, y and z, or none.", 0) end
			local cell = vector.round(parameters)
			walk.to_block(order, goals.touching(cell), terrain.expect_unprotected)
			hands.swing(cell)
			stack, pointed = inventory.wield(name), hands.pointing_at(cell)
		end
		local left = on_use(stack, actor, pointed)
		if left then actor:set_wielded_item(left) end
		return { used = name, health = body.exists() and actor:get_hp() or 0 }
	end,
}

actions.pick_up_item = {
	description = "Walk to an item on the ground and pick it up: the named one, or the nearest.",
	parameters = { item = schema.ITEM, search_range = schema.number(0, 48) },
	resumable = true,
	run = function(parameters, order)
		local object = nearest_item(parameters.item, parameters.search_range or 16)
		walk.to_object(order, object, 1.5)
		local entity = object:get_luaentity()
		local stack = ItemStack(entity and entity.itemstring or "")
		if stack:is_empty() then error("The item has gone.", 0) end
		local count = hands.pick_up(object)
		if count == 0 then error("The companion's inventory is full.", 0) end
		return { item = stack:get_name(), count = count }
	end,
}

actions.drop_item = {
	description = "Drop an item, by name or by slot: all of it, or count.",
	parameters = {
		item = schema.ITEM, slot = schema.integer(1, inventory.SIZE), count = schema.integer(1),
		item_id = schema.text("The same as item"),
	},
	run = function(parameters, order)
		local item = parameters.item or parameters.item_id
		local slots = item and inventory.slots_of(item) or { parameters.slot }
		if #slots == 0 then error("Give item or slot.", 0) end
		-- In some games a sneaking player drops one at a time.
		actor.sneaking = false
		order.finally(function() actor.sneaking = true end)
		local dropped = inventory.hand_over(slots, parameters.count or math.huge, function(stack)
			return ItemStack(minetest.item_drop(ItemStack(stack), actor, body.position()) or stack)
		end)
		if #dropped == 0 then error("That slot is empty.", 0) end
		return { dropped = items.tally(dropped) }
	end,
}

actions.give_item = {
	description = "Walk to the owner and put an item in their inventory: all of it, or count.",
	parameters = { item = schema.ITEM, count = schema.integer(1), tunnel = schema.TUNNEL },
	required = { "item" },
	resumable = true,
	run = function(parameters, order)
		inventory.wield(parameters.item)
		walk.to_object(order, owner.expect(), 2.5, parameters.tunnel)
		local player = owner.expect()
		body.face(player:get_pos())
		local given = inventory.hand_over(inventory.slots_of(parameters.item), parameters.count or math.huge, function(stack)
			return player:get_inventory():add_item("main", stack)
		end)
		if #given == 0 then error("The owner's inventory is full.", 0) end
		return { given = items.tally(given) }
	end,
}

actions.wield = {
	description = "Hold an item. Digging and fighting choose their own tools.",
	parameters = { item = schema.ITEM },
	required = { "item" },
	run = function(parameters) return { wielded = inventory.wield(parameters.item):get_name() } end,
}

return actions
