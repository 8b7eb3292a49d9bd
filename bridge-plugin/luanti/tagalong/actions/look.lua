local use = ...
local body = use("body/body")
local area, entities, items = use("world/area"), use("world/entities"), use("world/items")
local search, space, terrain = use("world/search"), use("world/space"), use("world/terrain")
local owner, schema, state = use("owner"), use("schema"), use("state")

local MAX_RANGE, SCAN_DEPTH, SCAN_HEIGHT = 48, 12, 24

-- The place that was asked for. What is left out is the companion's, or else its owner's.
local function centre_of(parameters)
	if parameters.x and parameters.y and parameters.z then return vector.round(vector.copy(parameters)) end
	local player = not body.exists() and owner.player()
	local cell = player and space.feet_cell(player:get_pos()) or body.cell()
	return vector.round(vector.new(parameters.x or cell.x, parameters.y or cell.y, parameters.z or cell.z))
end

local function first_below(x, top, z)
	for y = top, top - SCAN_DEPTH, -1 do
		local name = terrain.at(x, y, z).name
		if name ~= "air" then return name end
	end
	return ""
end

local function is_ground(kind)
	return (kind.solid or kind.liquid) and not kind.leaves
end

-- The y of feet on the ground in a column: on the hill if `level` is inside one. False if out of range.
local function standing_height(x, level, z)
	local inside = is_ground(terrain.at(x, level, z))
	for y = level, level + (inside and SCAN_HEIGHT or -SCAN_HEIGHT), inside and 1 or -1 do
		local kind = terrain.at(x, y, z)
		if kind.name == "ignore" then break end
		if is_ground(kind) ~= inside then return inside and y or y + 1 end
	end
	return false
end

local actions = {}

actions.scan = {
	description = "The blocks seen from above, looking down from head height, and the height of the ground.",
	parameters = schema.place({ range = schema.integer(0, 40) }),
	run = function(parameters, order)
		local centre, range, rows, heights = centre_of(parameters), parameters.range or 20, {}, {}
		area.load(order, centre, math.max(range, SCAN_HEIGHT))
		for z = centre.z + range, centre.z - range, -1 do
			local row, levels = {}, {}
			for x = centre.x - range, centre.x + range do
				table.insert(row, first_below(x, centre.y + 1, z))
				table.insert(levels, standing_height(x, centre.y + 1, z))
			end
			table.insert(rows, row)
			table.insert(heights, levels)
			order.breathe()
		end
		return { view = "top", left = centre.x - range, top = centre.z + range, rows = rows, heights = heights }
	end,
}

actions.search_blocks = {
	description = "Find blocks whose name contains the text, or of a group such as group:tree.",
	parameters = schema.place({
		material = schema.text(), limit = schema.integer(1, 1000), range = schema.integer(0, MAX_RANGE),
		with_names = schema.flag("Also list the names that were looked for"),
	}),
	required = { "material" },
	run = function(parameters, order)
		local centre, text = centre_of(parameters), parameters.material:lower():gsub(" ", "_")
		local exact = table.key_value_swap(items.lookup(text))
		local names = items.select(minetest.registered_nodes, function(name)
			return exact[name] or name:find(text, 1, true)
		end)
		if #names == 0 then items.meaning(text) end
		local found, total = search.nearest(order, centre, parameters.range or 24, names, parameters.limit or 20)
		for i, block in ipairs(found) do
			found[i] = { material = block.name, position = block.position, distance = space.distance(centre, block.position) }
		end
		return { matches = order.list(found), total = total, names = parameters.with_names and order.list(names) or nil }
	end,
}

actions.get_blocks = {
	description = "What is at some positions, and whether it is natural or gives way to a placed block.",
	parameters = {
		positions = {
			type = "array", maxItems = 4096, items = { type = "object", properties = schema.place(), required = schema.XYZ },
		},
	},
	required = { "positions" },
	run = function(parameters, order)
		local blocks = {}
		for i, position in ipairs(parameters.positions) do
			local cell = vector.round(position)
			if vector.distance(cell, body.position()) > 128 then error(space.show(cell) .. " is over 128 blocks away.", 0) end
			area.load(order, cell, 0)
			local kind = terrain.kind(cell)
			blocks[i] = { material = kind.name, natural = terrain.is_natural(cell), replaceable = kind.replaceable }
			order.breathe()
		end
		return { blocks = order.list(blocks) }
	end,
}

actions.get_nearby_items = {
	description = "The items lying nearby, nearest first.",
	parameters = { range = schema.number(0, MAX_RANGE) },
	run = function(parameters, order)
		local lying = {}
		for _, it in ipairs(entities.near(centre_of({}), parameters.range or 16)) do
			if it.item then
				table.insert(lying, { item = it.item, count = it.count, position = it.position, distance = it.distance })
			end
		end
		return { items = order.list(lying) }
	end,
}

actions.get_body = {
	description = "The state of the owner or of the companion.",
	parameters = { player = { type = "string", enum = { "human", "ai" } } },
	required = { "player" },
	run = function(parameters, order)
		local reading
		if parameters.player == "ai" then
			reading = body.object() and state.read()
			reading.entities = order.list(reading.entities)
		else
			reading = state.of_player(owner.expect())
			reading.inventory = items.tally(owner.expect():get_inventory():get_list("main") or {})
		end
		reading.inventory = order.list(reading.inventory)
		return reading
	end,
}

for _, action in pairs(actions) do action.read_only = true end

return actions
