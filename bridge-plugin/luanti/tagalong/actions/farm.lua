local use = ...
local body, schema, terrain = use("body/body"), use("schema"), use("world/terrain")
local items, nature, search = use("world/items"), use("world/nature"), use("world/search")

local MAX_PLOTS, NOON, CROP_LIGHT = 200, 0.5, 13
-- Soil stays wet this far from water.
local WATER_RANGE = 3

local function blocks_where(test)
	local blocks = minetest.registered_nodes
	return items.select(blocks, function(name) return test(name, blocks[name].groups) end)
end

-- By each stage of the plant that grows from a seed, whether it is ripe: whether it drops the most.
local function stages_of(seeds)
	local totals, least, most = {}, math.huge, 0
	for _, name in ipairs(blocks_where(function(_, groups) return groups.not_in_creative_inventory or groups.seed end)) do
		local total, from_seed = 0, false
		for item, count in pairs(terrain.kinds[name].solid and {} or nature.drops(name)) do
			total, from_seed = total + count, from_seed or seeds[item]
		end
		-- Wild grass drops seeds too, but it is not a crop.
		local groups = minetest.registered_nodes[name].groups
		if from_seed and not (groups.flora or groups.grass or groups.double_plant) then
			totals[name], least, most = total, math.min(least, total), math.max(most, total)
		end
	end
	for name, total in pairs(totals) do totals[name] = total == most and most > least end
	return totals
end

local function tillable_near(order, centre, range)
	local cells, seen = {}, {}
	local soils = blocks_where(function(name, groups)
		return groups.cultivatable == 2 or groups.soil == 1 and minetest.registered_nodes[name].soil
	end)
	local waters = blocks_where(function(name, groups)
		return groups.water and minetest.registered_nodes[name].liquidtype == "source"
	end)
	for _, water in ipairs((search.nearest(order, centre, range, waters, 1000))) do
		local reach = vector.new(WATER_RANGE, 0, WATER_RANGE)
		local low, high = vector.subtract(water.position, reach), vector.add(water.position, reach)
		for _, cell in ipairs(minetest.find_nodes_in_area(low, high, soils)) do
			local key, above = minetest.hash_node_position(cell), terrain.at(cell.x, cell.y + 1, cell.z)
			local open = not seen[key] and above.replaceable and not above.liquid and not terrain.is_protected(cell)
			if open and (minetest.get_natural_light(vector.offset(cell, 0, 1, 0), NOON) or 0) >= CROP_LIGHT then
				table.insert(cells, { x = cell.x, y = cell.y, z = cell.z, overgrown = above.name ~= "air" or nil })
			end
			seen[key] = true
		end
		if #cells >= MAX_PLOTS then break end
		order.breathe()
	end
	return cells
end

local actions = {}

actions.survey_field = {
	description = "The soil nearby for a seed: under ripe plants, bare, and untilled beside water.",
	parameters = { seed = schema.ITEM, range = schema.integer(1, 48) },
	required = { "seed" },
	read_only = true,
	run = function(parameters, order)
		local centre, range, seeds, names = body.cell(), parameters.range or 24, items.meaning(parameters.seed)
		local is_ripe, ripe, bare, growing = stages_of(seeds), {}, {}, 0
		if not next(is_ripe) then error(("No crop grows from %s."):format(parameters.seed), 0) end
		local fields = blocks_where(function(_, groups) return (groups.soil or 0) > 1 end)
		for _, plot in ipairs((search.nearest(order, centre, range, fields, MAX_PLOTS))) do
			local above = vector.offset(plot.position, 0, 1, 0)
			local plant = not terrain.is_protected(above) and terrain.kind(above).name
			if plant == "air" then table.insert(bare, plot.position) end
			if is_ripe[plant] then table.insert(ripe, plot.position) end
			if is_ripe[plant] == false then growing = growing + 1 end
		end
		return {
			seeds = names, growing = growing, ripe = order.list(ripe), bare = order.list(bare),
			untilled = order.list(tillable_near(order, centre, range)),
		}
	end,
}

return actions
