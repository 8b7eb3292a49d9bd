-- Tells rock from masonry, where a mod has left both marked as ground.
local generated

local function list_generated()
	local names = {}
	local function add(name)
		for _, each in ipairs(type(name) == "table" and name or { name }) do
			names[minetest.registered_aliases[each] or each] = true
		end
	end
	-- The last two form where lava cools, and in icebergs.
	add({ "mapgen_stone", "default:obsidian", "mcl_core:packed_ice" })
	for _, ore in pairs(minetest.registered_ores) do add(ore.ore) end
	for _, decoration in pairs(minetest.registered_decorations) do add(decoration.decoration) end
	for _, biome in pairs(minetest.registered_biomes) do
		for _, layer in ipairs({ "dust", "top", "filler", "stone", "riverbed", "water_top" }) do
			add(biome["node_" .. layer])
		end
	end
	return names
end

-- Whether a block can be crafted, and is in none of the map generator's lists.
return function(name)
	generated = generated or list_generated()
	if generated[name] then return false end
	for _, recipe in ipairs(minetest.get_all_craft_recipes(name) or {}) do
		if recipe.method == "normal" then return true end
	end
	return false
end
