-- Where the map generator puts each block, read from its registered biomes, ores and decorations.
local EDGE = 31000
-- Beyond these heights lie other dimensions, or more digging than anyone would wait for.
local LOWEST, HIGHEST = -2100, 100

local nature = {}

local function as_list(value)
	return type(value) == "table" and value or { value }
end

local function real_name(name)
	return minetest.registered_aliases[name] or name
end

-- The highest and lowest y of a definition. Some give them as text.
local function heights(definition)
	return tonumber(definition.y_max) or EDGE, tonumber(definition.y_min) or -EDGE
end

local function reaches_land(definition)
	local top, bottom = heights(definition)
	return top > 0 and bottom < HIGHEST
end

-- Those of a definition's biomes that are dry land. With none named, all that are.
local function land_biomes(definition)
	local names = {}
	for _, biome in pairs(definition.biomes and as_list(definition.biomes) or minetest.registered_biomes) do
		local id = type(biome) == "number" and minetest.get_biome_name(biome)
		biome = type(biome) == "table" and biome or minetest.registered_biomes[id or biome]
		if biome and reaches_land(biome) then table.insert(names, biome.name) end
	end
	return names
end

local schematic_blocks = {}

local function read_schematic(decoration)
	local schematic = decoration.schematic
	if not schematic or schematic_blocks[schematic] or not reaches_land(decoration) then return end
	local ok, read = pcall(minetest.read_schematic, schematic, { write_yslice_prob = "none" })
	schematic_blocks[schematic] = {}
	for _, node in ipairs(ok and read and read.data or {}) do schematic_blocks[schematic][node.name] = node.name end
end

-- Luanti 5.6 crashes if a schematic is read once the game runs. 5.10, which has this feature, does not.
local reads_late = minetest.features.bulk_lbms

minetest.register_on_mods_loaded(function()
	for _, decoration in pairs(reads_late and {} or minetest.registered_decorations) do read_schematic(decoration) end
end)

local function ore_share(ore)
	if ore.ore_type == "scatter" then return (ore.clust_num_ores or 1) / (ore.clust_scarcity or 1) end
	if ore.ore_type == "blob" then return math.min(0.5, (ore.clust_size or 1) ^ 3 / 4 / (ore.clust_scarcity or 1)) end
	return 0.05
end

local function read_registries(order)
	local found = {}
	local function entry(name)
		name = real_name(name)
		if not minetest.registered_nodes[name] then return { biomes = {}, depths = {} } end
		found[name] = found[name] or { biomes = {}, depths = {} }
		return found[name]
	end
	local function on_land(names, definition)
		local biomes = land_biomes(definition)
		if #biomes == 0 or not reaches_land(definition) then return end
		for _, name in pairs(names) do
			for _, biome in ipairs(biomes) do entry(name).biomes[biome] = true end
			entry(name).grows = entry(name).grows or definition.deco_type ~= nil
		end
	end

	table.insert(entry("mapgen_stone").depths, { top = 0, bottom = LOWEST, share = 1 })
	for _, it in pairs(minetest.registered_biomes) do
		on_land({ it.node_dust, it.node_top, it.node_filler, it.node_stone, it.node_water_top }, { biomes = { it } })
	end
	for _, ore in pairs(minetest.registered_ores) do
		local top, bottom = heights(ore)
		if ore.biomes then
			on_land({ ore.ore }, ore)
		elseif top > LOWEST and bottom < HIGHEST then
			table.insert(entry(ore.ore).depths, { top = top, bottom = bottom, share = ore_share(ore) })
		end
	end
	for _, decoration in pairs(minetest.registered_decorations) do
		if reads_late then read_schematic(decoration) end
		on_land(schematic_blocks[decoration.schematic] or as_list(decoration.decoration), decoration)
		order.breathe()
	end
	-- Some mods grow their trees in code of their own, so these can be used when they are in sight.
	for name, definition in pairs(minetest.registered_nodes) do
		if definition.groups.tree then entry(name) end
	end
	return found
end

local generated

-- By block: the set of `biomes` where it lies on or near the surface, whether it `grows` there, and
-- the `depths` where it is an ore, as { top, bottom, share }.
function nature.blocks(order)
	generated = generated or read_registries(order)
	return generated
end

-- How many of each item a block drops, on average.
function nature.drops(block)
	local drop, counts = minetest.registered_nodes[block].drop or block, {}
	if type(drop) == "string" then drop = { items = { { items = { drop } } } } end
	local undecided = 1
	for _, option in ipairs(drop.items or {}) do
		local chance = (option.tools or option.tool_groups) and 0 or undecided / (option.rarity or 1)
		for _, text in ipairs(chance > 0 and option.items or {}) do
			local stack = ItemStack(text)
			if not stack:is_empty() then
				counts[stack:get_name()] = (counts[stack:get_name()] or 0) + chance * stack:get_count()
			end
		end
		if drop.max_items == 1 then undecided = undecided - chance end
	end
	return counts
end

return nature
