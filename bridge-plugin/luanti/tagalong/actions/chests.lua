-- Chests and furnaces. The engine asks a block's permission only for players, so it is asked here.
local use = ...
local actor, body, inventory = use("body/actor"), use("body/body"), use("body/inventory")
local goals, walk = use("walking/goals"), use("walking/walk")
local items, space, terrain = use("world/items"), use("world/space"), use("world/terrain")
local owner, recipes, schema = use("owner"), use("world/recipes"), use("schema")

-- Other lists may be a machine's settings, which only look like items.
local LISTS = { "main", "dst", "src", "fuel" }

local function expect_chest(cell)
	terrain.expect_unprotected(cell)
	local meta, name, lists = minetest.get_meta(cell), terrain.kind(cell).name, {}
	for _, list in ipairs(LISTS) do
		if meta:get_inventory():get_size(list) > 0 then table.insert(lists, list) end
	end
	if #lists == 0 then error(("%s at %s holds no items."):format(name, space.show(cell)), 0) end
	local holder = meta:get_string("owner")
	if holder ~= "" and holder ~= owner.acting_name then error(("%s is locked."):format(name), 0) end
	return { cell = cell, ref = meta:get_inventory(), lists = lists, definition = minetest.registered_nodes[name] or {} }
end

local function open(order, parameters)
	local chest = walk.to_block(order, goals.touching(vector.round(parameters)), expect_chest)
	body.face(chest.cell)
	chest.list = parameters.list or chest.lists[1]
	if table.indexof(chest.lists, chest.list) < 0 then
		error(("Its lists are: %s."):format(table.concat(chest.lists, ", ")), 0)
	end
	return chest
end

local function tell(chest, callback, slot, stack)
	local listener = chest.definition[callback]
	return listener and listener(vector.new(chest.cell), chest.list, slot, ItemStack(stack), actor)
end

-- How much of a stack the block lets in or out. -1 marks an endless supply, which is left alone.
local function allowed(chest, verb, slot, stack)
	local count = tell(chest, "allow_metadata_inventory_" .. verb, slot, stack) or stack:get_count()
	return math.max(0, math.min(count, stack:get_count()))
end

local function put(chest, item, most)
	local arrivals = {}
	inventory.hand_over(inventory.slots_of(item), most, function(stack)
		for slot, held in ipairs(chest.ref:get_list(chest.list)) do
			local offer = stack:peek_item(stack:is_empty() and 0 or allowed(chest, "put", slot, stack))
			local count = offer:get_count() - held:add_item(offer):get_count()
			if count > 0 then
				chest.ref:set_stack(chest.list, slot, held)
				table.insert(arrivals, { slot = slot, stack = stack:take_item(count) })
			end
		end
		return stack
	end)
	if #arrivals == 0 then error(("Its %s list is full, or does not take that."):format(chest.list), 0) end
	-- Told only now, so that an error in the block's code cannot leave the items in both places.
	local stacks = {}
	for i, arrival in ipairs(arrivals) do
		stacks[i] = arrival.stack
		tell(chest, "on_metadata_inventory_put", arrival.slot, arrival.stack)
	end
	return items.tally(stacks)
end

local function take(chest, item, left)
	local wanted = item and items.meaning(item)
	local taken, seen = {}, false
	for slot = 1, chest.ref:get_size(chest.list) do
		local held = chest.ref:get_stack(chest.list, slot)
		if left > 0 and not held:is_empty() and (not wanted or wanted[held:get_name()]) then
			seen = true
			local offer = held:peek_item(allowed(chest, "take", slot, held:peek_item(math.min(left, held:get_count()))))
			local count = offer:get_count() - inventory.add(offer):get_count()
			if count > 0 then
				table.insert(taken, held:take_item(count))
				chest.ref:set_stack(chest.list, slot, held)
				tell(chest, "on_metadata_inventory_take", slot, taken[#taken])
				left = left - count
			end
		end
	end
	if not seen then error(("Its %s list holds no %s."):format(chest.list, item or "items"), 0) end
	if #taken == 0 then error("The companion's inventory is full, or the chest refuses.", 0) end
	return items.tally(taken)
end

-- The carried fuel that was named, or else the plain one that wastes least on `seconds` of cooking.
local function fuel_for(seconds, named)
	local wanted = named and items.meaning(named)
	local slot = inventory.best(function(stack)
		local name = stack:get_name()
		local burns = (wanted and wanted[name] or not wanted and recipes.is_plain_fuel(name)) and recipes.burn_seconds(name)
		return burns and burns > 0 and -math.abs(burns - seconds)
	end)
	return slot and inventory.ref:get_stack("main", slot):get_name()
end

local function transfer_parameters()
	return schema.place({
		item = schema.ITEM,
		count = schema.integer(1, nil, "By default, all"),
		list = { type = "string", enum = LISTS, description = "A furnace has src, fuel and dst" },
	})
end

local actions = {}

actions.view_chest = {
	description = "Walk to a chest or furnace and list what it holds.",
	parameters = schema.place(),
	required = schema.XYZ,
	resumable = true,
	run = function(parameters, order)
		local chest, contents = open(order, parameters), {}
		for _, list in ipairs(chest.lists) do contents[list] = order.list(items.tally(chest.ref:get_list(list))) end
		return contents
	end,
}

actions.put_in_chest = {
	description = "Walk to a chest or furnace and put an item in.",
	parameters = transfer_parameters(),
	required = { "item", "x", "y", "z" },
	resumable = true,
	run = function(parameters, order)
		inventory.slots_of(parameters.item)
		return { put = put(open(order, parameters), parameters.item, parameters.count or math.huge) }
	end,
}

actions.take_from_chest = {
	description = "Walk to a chest or furnace and take an item out, or with none named, everything.",
	parameters = transfer_parameters(),
	required = schema.XYZ,
	resumable = true,
	run = function(parameters, order)
		if parameters.item then items.meaning(parameters.item) end
		return { taken = take(open(order, parameters), parameters.item, parameters.count or math.huge) }
	end,
}

actions.tend_furnace = {
	description = "Walk to a furnace and feed it fuel until all that is in it is cooked.",
	parameters = schema.place({ fuel = schema.text("By default, coal, planks or logs") }),
	required = schema.XYZ,
	resumable = true,
	run = function(parameters, order)
		parameters.list = "fuel"
		local furnace, cold_seconds, fed = open(order, parameters), 0, false
		local function holds(list) return furnace.ref:get_stack(list, 1) end
		order.finally(function() return fed and take(furnace, nil, math.huge) end)
		local loaded = holds("src"):get_count()
		while not holds("src"):is_empty() do
			local name, left, cooking = holds("src"):get_name(), holds("src"):get_count(), recipes.cooking(holds("src"))
			if cooking.item:is_empty() or cold_seconds > 10 then error(("The furnace does not cook %s."):format(name), 0) end
			if not furnace.ref:room_for_item("dst", cooking.item) then return { full = true } end
			-- The next piece waits in the slot, since an item starts over if the fire goes out.
			local fuel = holds("fuel"):is_empty() and fuel_for(left * cooking.time, parameters.fuel)
			if fuel then fed = put(furnace, fuel, 1) end
			cold_seconds = terrain.kind(furnace.cell).name:find("_active$") and 0 or cold_seconds + 0.25
			if cold_seconds > 3 and holds("fuel"):is_empty() then
				error(("The companion has no %s to burn."):format(parameters.fuel or "coal, planks or logs"), 0)
			end
			order.progress(1 - left / loaded, "cooking " .. name)
			order.wait(0.25)
			body.object()
		end
	end,
}

return actions
