local use = ...
local body, hands, inventory = use("body/body"), use("body/hands"), use("body/inventory")
local items, schema = use("world/items"), use("schema")

local function to_grid(recipe)
	local grid = {}
	for i = 1, table.maxn(recipe.items) do grid[i] = recipe.items[i] or "" end
	return grid
end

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

local actions = {}

actions.get_recipes = {
	description = "The items that a name or group stands for, and their crafting and cooking recipes.",
	parameters = { item = schema.ITEM },
	required = { "item" },
	read_only = true,
	run = function(parameters, order)
		local _, names = items.meaning(parameters.item)
		local recipes = {}
		for _, name in ipairs(names) do
			for _, recipe in ipairs(minetest.get_all_craft_recipes(name) or {}) do
				table.insert(recipes, {
					item = name,
					count = ItemStack(recipe.output):get_count(),
					cooked = recipe.method == "cooking" or nil,
					width = recipe.width > 0 and recipe.width or 3,
					grid = order.list(to_grid(recipe)),
				})
			end
			order.breathe()
		end
		return { items = names, recipes = order.list(recipes) }
	end,
}

actions.craft_grid = {
	description = "Craft from exact item names laid out in rows, \"\" for a gap. The command craft works this out.",
	parameters = {
		grid = { type = "array", items = { type = "string" }, minItems = 1, maxItems = 9 },
		width = schema.integer(1, 3),
		times = schema.integer(1, 1000),
	},
	required = { "grid", "width" },
	run = function(parameters, order)
		body.object()
		local made, times = {}, parameters.times or 1
		for done = 0, times - 1 do
			local laid, rest = lay_out(parameters.grid, parameters.width)
			if not laid then error(("The companion is short of %s, after crafting %d times."):format(rest, done), 0) end
			local output, leftovers = minetest.get_craft_result({ method = "normal", width = parameters.width, items = laid })
			if output.item:is_empty() then error("That grid makes nothing.", 0) end
			inventory.ref:set_list("main", rest)
			for _, stacks in ipairs({ { output.item }, output.replacements, leftovers.items }) do
				for _, stack in ipairs(stacks) do hands.keep(stack) end
			end
			table.insert(made, output.item)
			order.progress(done / times)
			order.breathe()
		end
		return { crafted = items.tally(made) }
	end,
}

return actions
