local use = ...
local body, hands = use("body/body"), use("body/hands")
local area, entities, items = use("world/area"), use("world/entities"), use("world/items")
local search, space, terrain = use("world/search"), use("world/space"), use("world/terrain")
local owner, schema, state = use("owner"), use("schema"), use("state")

local MAX_RANGE, SCAN_DEPTH, MAX_SOURCES, MAX_SOURCE_HEIGHT = 48, 12, 300, 5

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

local function can_drop(name, wanted)
	local drop = minetest.registered_nodes[name].drop or name
	if type(drop) == "string" then return wanted[ItemStack(drop):get_name()] end
	for _, chance in ipairs(drop.items or {}) do
		for _, item in ipairs(chance.items) do
			if wanted[ItemStack(item):get_name()] then return true end
		end
	end
end

local function within_reach_of_ground(cell)
	for y = cell.y - 1, cell.y - MAX_SOURCE_HEIGHT - 1, -1 do
		local kind = terrain.at(cell.x, y, cell.z)
		if kind.solid and not (kind.trunk or kind.leaves) then return true end
	end
end

local function is_exposed(cell)
	for _, side in ipairs(space.SIDES) do
		if not terrain.kind(vector.add(cell, side)).solid then return true end
	end
end

local actions = {}

actions.scan = {
	description = "The blocks seen from above, looking down from head height.",
	parameters = schema.place({ range = schema.integer(0, 40) }),
	run = function(parameters, order)
		local centre, range, rows = centre_of(parameters), parameters.range or 20, {}
		area.load(order, centre, math.max(range, SCAN_DEPTH))
		for z = centre.z + range, centre.z - range, -1 do
			local row = {}
			for x = centre.x - range, centre.x + range do table.insert(row, first_below(x, centre.y + 1, z)) end
			table.insert(rows, row)
			order.breathe()
		end
		return { view = "top", left = centre.x - range, top = centre.z + range, rows = rows }
	end,
}

actions.search_blocks = {
	description = "Find blocks whose name contains the text, or of a group such as group:tree.",
	parameters = schema.place({
		material = schema.text(), limit = schema.integer(1, 1000), range = schema.integer(0, MAX_RANGE),
	}),
	required = { "material" },
	run = function(parameters, order)
		local centre, text = centre_of(parameters), parameters.material:lower():gsub(" ", "_")
		local exact = table.key_value_swap(items.lookup(text))
		local names = items.select(minetest.registered_nodes, function(name)
			return exact[name] or name:find(text, 1, true)
		end)
		if #names == 0 then items.meaning(text) end
		local found, total = search(order, centre, parameters.range or 24, names, parameters.limit or 20)
		for i, block in ipairs(found) do
			found[i] = { material = block.name, position = block.position, distance = space.distance(centre, block.position) }
		end
		return { matches = order.list(found), total = total }
	end,
}

actions.find_sources = {
	description = "Find natural, unprotected blocks that yield an item and can be dug, easiest first.",
	parameters = { item = schema.ITEM, range = schema.integer(1, MAX_RANGE), limit = schema.integer(1, MAX_SOURCES) },
	required = { "item" },
	run = function(parameters, order)
		local centre, wanted, item_names = body.cell(), items.meaning(parameters.item)
		local too_hard
		local names = items.select(minetest.registered_nodes, function(name)
			local kind = terrain.kinds[name]
			if not ((kind.ground or kind.trunk or kind.fruit or kind.leaves) and can_drop(name, wanted)) then return end
			if select(2, hands.tool_for(name)) then return true end
			too_hard = name
		end)
		if #names == 0 and too_hard then error(("The companion has no tool that digs %s."):format(too_hard), 0) end
		if #names == 0 then error(("No natural block yields %s."):format(parameters.item), 0) end

		local sources, effort = {}, {}
		for _, block in ipairs((search(order, centre, parameters.range or 32, names, MAX_SOURCES))) do
			local cell = block.position
			if terrain.is_free_to_dig(cell) and within_reach_of_ground(cell) then
				local climb = math.max(0, centre.y - cell.y, cell.y - centre.y - MAX_SOURCE_HEIGHT)
				effort[cell] = math.sqrt(block.squared) + (is_exposed(cell) and 0 or 6) + climb * 2
				table.insert(sources, cell)
			end
			order.breathe()
		end
		table.sort(sources, function(a, b) return effort[a] < effort[b] end)
		local easiest = { unpack(sources, 1, math.min(#sources, parameters.limit or 20)) }
		return { items = item_names, positions = order.list(easiest) }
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
