-- What the commands gather, obtain and explore need to know of the game and the land.
local use = ...
local body, tools, schema = use("body/body"), use("body/tools"), use("schema")
local items, nature, recipes = use("world/items"), use("world/nature"), use("world/recipes")
local search, sources, terrain = use("world/search"), use("world/sources"), use("world/terrain")

local MAX_RANGE, MAX_SOURCES, SURVEY_RANGE = 48, 300, 40
local MAX_SIGHTINGS, SAME_PLACE = 8, 24
local BIOME_STEP, BIOME_CELLS = 40, 50

local function wild_blocks(order)
	local generated = nature.blocks(order)
	return items.select(generated, function(name) return sources.can_be_wild(name, generated) end)
end

local function describe_source(order, name)
	local where, seconds, harvests = nature.blocks(order)[name], tools.try(ItemStack(""), name)
	local drops, diggers = nature.drops(name), harvests and { { item = "", seconds = seconds } } or tools.harvesting(name)
	if #diggers == 0 or not next(drops) then return end
	return {
		block = name, drops = drops, tools = diggers, trunk = terrain.kinds[name].trunk and true or nil,
		biomes = order.list(items.select(where.biomes, function() return true end)), depths = order.list(where.depths),
	}
end

-- A recipe may name an item that no mod registers, or be hidden by a later one with the same grid.
local function works(recipe, groups)
	local exact = true
	for _, ingredient in ipairs(recipe.grid) do
		if ingredient:find("^group:") then
			groups[ingredient], exact = groups[ingredient] or items.lookup(ingredient), false
			if #groups[ingredient] == 0 then return false end
		elseif not minetest.registered_items[ingredient] then
			return false
		end
	end
	if not exact then return true end
	local method = recipe.cooked and "cooking" or "normal"
	local output = minetest.get_craft_result({ method = method, width = recipe.width, items = recipe.grid })
	return output.item:get_name() == recipe.item
end

local function read_catalogue(order)
	local all, groups, fuels, blocks = {}, {}, {}, {}
	for _, name in ipairs(items.select(minetest.registered_items, function() return true end)) do
		for _, recipe in ipairs(recipes.of(name)) do
			if recipe.cooked then recipe.width, recipe.seconds = 1, recipes.cooking(items.lookup(recipe.grid[1])[1]).time end
			-- Melting tools down is never the way to get something.
			if works(recipe, groups) and not (recipe.cooked and minetest.registered_tools[recipe.grid[1]]) then
				table.insert(all, recipe)
			end
		end
		if recipes.is_plain_fuel(name) then fuels[name] = recipes.burn_seconds(name) end
		order.breathe()
	end
	for _, name in ipairs(wild_blocks(order)) do
		blocks[#blocks + 1] = describe_source(order, name)
		order.breathe()
	end
	for name, members in pairs(groups) do groups[name] = #members > 0 and members or nil end
	return {
		recipes = order.list(all), sources = order.list(blocks), groups = next(groups) and groups or nil,
		fuels = next(fuels) and fuels or nil, furnace = items.lookup("furnace")[1],
	}
end

-- By block, the last few places on the surface where a survey saw it, as { x, z }.
local sightings = {}

local function remember(cell, nearest)
	for name, places in pairs(sightings) do
		for i = #places, 1, -1 do
			if math.hypot(places[i][1] - cell.x, places[i][2] - cell.z) < SAME_PLACE then table.remove(places, i) end
		end
		sightings[name] = #places > 0 and places or nil
	end
	for name, at in pairs(nearest) do
		if at.y >= 0 then
			sightings[name] = sightings[name] or {}
			table.insert(sightings[name], 1, { at.x, at.z })
			sightings[name][MAX_SIGHTINGS + 1] = nil
		end
	end
end

local actions, catalogue = {}, nil

actions.get_catalogue = {
	description = "Every recipe, fuel and natural block of the game. Very long: obtain with plan: true is for reading.",
	run = function(_, order)
		catalogue = catalogue or read_catalogue(order)
		return catalogue
	end,
}

actions.survey = {
	description = ("The nearest of each natural block within %d blocks, and the biome here."):format(SURVEY_RANGE),
	run = function(_, order)
		local cell = body.cell()
		local nearest = search.nearest_of_each(order, cell, SURVEY_RANGE, wild_blocks(order))
		if cell.y >= 0 then remember(cell, nearest) end
		local here = minetest.get_biome_data(cell)
		return { nearest = next(nearest) and nearest or nil, biome = here and minetest.get_biome_name(here.biome) }
	end,
}

actions.get_biome_map = {
	description = "Points on low, dry land for 2,000 blocks around, by biome. Very long: explore walks to a biome.",
	run = function(_, order)
		local centre, biomes = body.cell(), {}
		for x = centre.x - BIOME_CELLS * BIOME_STEP, centre.x + BIOME_CELLS * BIOME_STEP, BIOME_STEP do
			for z = centre.z - BIOME_CELLS * BIOME_STEP, centre.z + BIOME_CELLS * BIOME_STEP, BIOME_STEP do
				local y = minetest.get_spawn_level(x, z)
				local data = y and minetest.get_biome_data(vector.new(x, y - 2, z))
				local name = data and minetest.get_biome_name(data.biome)
				if name then
					biomes[name] = biomes[name] or {}
					table.insert(biomes[name], { x, z })
				end
				order.breathe()
			end
		end
		return { biomes = next(biomes) and biomes or nil, seen = next(sightings) and sightings or nil }
	end,
}

actions.find_sources = {
	description = "Find natural, unprotected blocks that yield an item and can be dug, easiest first.",
	parameters = {
		item = schema.ITEM, range = schema.integer(1, MAX_RANGE), limit = schema.integer(1, MAX_SOURCES),
		avoid = {
			type = "array", maxItems = 100, description = "Leave out what is beside these",
			items = { type = "object", properties = schema.place(), required = schema.XYZ },
		},
	},
	required = { "item" },
	run = function(parameters, order)
		local centre, wanted, item_names = body.cell(), items.meaning(parameters.item)
		local generated, yields, too_hard = nature.blocks(order), {}, nil
		for name in pairs(minetest.registered_nodes) do
			for item, count in pairs(sources.can_be_wild(name, generated) and nature.drops(name) or {}) do
				if wanted[item] and select(3, tools.best(name)) then
					yields[name] = (yields[name] or 0) + count
				elseif wanted[item] and (generated[name] or not too_hard) then
					too_hard = name
				end
			end
		end
		if not next(yields) then
			error(too_hard and tools.lack(too_hard) or ("No natural block yields %s."):format(parameters.item), 0)
		end
		local cells = sources.easiest(order, {
			centre = centre, yields = yields, avoid = parameters.avoid or {},
			range = parameters.range or 32, limit = parameters.limit or 20,
		})
		return { items = item_names, positions = order.list(cells) }
	end,
}

for _, action in pairs(actions) do action.read_only = true end

return actions
