local use = ...
local actor, body, hands, inventory = use("body/actor"), use("body/body"), use("body/hands"), use("body/inventory")
local items, recipes, schema, stations = use("world/items"), use("world/recipes"), use("schema"), use("body/stations")

-- One of each item in the grid, and the inventory's stacks as they would be without them.
local function lay_out(grid, width)
	local stacks, laid = inventory.stacks(), {}
	for i = 1, math.ceil(#grid / width) * width do
		local name = grid[i] or ""
		laid[i] = ItemStack("")
		for _, stack in ipairs(name ~= "" and stacks or {}) do
			if stack:get_name() == name then
				laid[i] = stack:take_item()
				break
			end
		end
		if laid[i]:get_name() ~= name then return nil, name end
	end
	return laid, stacks
end

-- What a grid makes from the inventory, what it leaves, and the stacks before and after.
local function try_grid(parameters, done)
	local laid, rest = lay_out(parameters.grid, parameters.width)
	if not laid then error(("The companion is short of %s, after crafting %d times."):format(rest, done), 0) end
	local output, leftovers = minetest.get_craft_result({ method = "normal", width = parameters.width, items = laid })
	if output.item:is_empty() then error("That grid makes nothing.", 0) end
	if parameters.item and output.item:get_name() ~= parameters.item then
		error(("That grid makes %s."):format(output.item:get_name()), 0)
	end
	return output, leftovers.items, laid, rest
end

local function craft(parameters)
	local made = {}
	for done = 0, (parameters.times or 1) - 1 do
		local output, leftovers, laid, rest = try_grid(parameters, done)
		for i = #laid + 1, 9 do laid[i] = ItemStack("") end
		-- The game has the last word, as when a dyed box keeps its contents.
		inventory.ref:set_list("craft", leftovers)
		local item = minetest.on_craft(output.item, actor, laid, inventory.ref)
		inventory.ref:set_list("main", rest)
		for _, stacks in ipairs({ { item }, output.replacements, inventory.ref:get_list("craft") }) do
			for _, stack in ipairs(stacks) do hands.keep(stack) end
		end
		table.insert(made, item)
	end
	return { crafted = items.tally(made) }
end

local actions = {}

actions.get_recipes = {
	description = "The items that a name or group stands for, and their crafting and cooking recipes.",
	parameters = { item = schema.ITEM },
	required = { "item" },
	read_only = true,
	run = function(parameters, order)
		local _, names = items.meaning(parameters.item)
		local list = {}
		for _, name in ipairs(names) do
			table.insert_all(list, recipes.of(name))
			order.breathe()
		end
		return { items = names, recipes = order.list(list) }
	end,
}

actions.craft_grid = {
	description = "Craft from exact item names laid out in rows, \"\" for a gap. The command craft works this out.",
	parameters = {
		grid = { type = "array", items = { type = "string" }, minItems = 1, maxItems = 9 },
		width = schema.integer(1, 3),
		times = schema.integer(1, 1000),
		item = schema.text("Refuse if the grid makes anything else"),
	},
	required = { "grid", "width" },
	run = function(parameters, order)
		body.object()
		local station = recipes.table_for(parameters.grid, parameters.width)
		if not station then return craft(parameters) end
		try_grid(parameters, 0)
		return stations.at(order, station, function() return craft(parameters) end)
	end,
}

return actions
