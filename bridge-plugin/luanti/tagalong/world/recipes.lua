-- The game's recipes, in the form that the bridge plans with.
local use = ...
local profile = use("world/profile")

local recipes = {}

-- The block that a grid needs, if it is too large to craft by hand.
function recipes.table_for(grid, width)
	return (width > 2 or #grid > width * 2) and profile.crafting_table or nil
end

function recipes.cooking(item)
	return minetest.get_craft_result({ method = "cooking", width = 1, items = { ItemStack(item) } })
end

function recipes.burn_seconds(item)
	return minetest.get_craft_result({ method = "fuel", width = 1, items = { ItemStack(item) } }).time
end

-- Whether an item is fuel that nobody would miss. Games also burn doors, tools and bookshelves.
function recipes.is_plain_fuel(item)
	local groups = minetest.registered_items[item] and minetest.registered_items[item].groups or {}
	return (groups.coal or groups.wood or groups.tree) and recipes.burn_seconds(item) > 0
end

-- The ways to make an item: { item, count, grid, width }, with `cooked` or the `station` that it needs.
function recipes.of(item)
	local list = {}
	for _, recipe in ipairs(minetest.get_all_craft_recipes(item) or {}) do
		local grid, cooked = {}, recipe.method == "cooking"
		for i = 1, table.maxn(recipe.items) do
			grid[i] = minetest.registered_aliases[recipe.items[i]] or recipe.items[i] or ""
		end
		local width = recipe.width > 0 and recipe.width or #grid > 4 and 3 or 2
		if #grid > 0 then
			table.insert(list, {
				item = item, count = ItemStack(recipe.output):get_count(), grid = grid, width = width,
				cooked = cooked or nil, station = not cooked and recipes.table_for(grid, width) or nil,
			})
		end
	end
	return list
end

return recipes
