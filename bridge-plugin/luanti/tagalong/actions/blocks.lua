local use = ...
local body, hands, inventory = use("body/body"), use("body/hands"), use("body/inventory")
local goals, stations, walk = use("walking/goals"), use("body/stations"), use("walking/walk")
local schema, tools, terrain = use("schema"), use("body/tools"), use("world/terrain")

local actions = {}

actions.dig = {
	description = "Walk to a block and dig it with the best tool. What it drops goes into the inventory.",
	parameters = schema.place({
		tunnel = schema.TUNNEL, spare = schema.SPARE, keep = schema.flag("Refuse if the block would drop nothing"),
	}),
	required = schema.XYZ,
	resumable = true,
	run = function(parameters, order)
		local cell = vector.round(parameters)
		order.spare = parameters.spare
		walk.to_block(order, goals.touching(cell, parameters.tunnel), hands.expect_diggable)
		local name = terrain.kind(cell).name
		if parameters.keep and not select(3, tools.best(name)) then error(tools.lack(name), 0) end
		local dug, fitted, broke = hands.dig(order, cell)
		return { dug = dug, inventory_full = not fitted or nil, tool_broke = broke }
	end,
}

actions.place = {
	description = "Walk to an empty position and place an item there.",
	parameters = schema.place({ item = schema.ITEM, tunnel = schema.TUNNEL, spare = schema.SPARE }),
	required = { "item", "x", "y", "z" },
	resumable = true,
	run = function(parameters, order)
		local cell = vector.round(parameters)
		inventory.wield(parameters.item)
		order.spare = parameters.spare
		walk.to_block(order, goals.placing(cell, parameters.tunnel), hands.expect_vacant)
		return { placed = hands.place(order, cell, parameters.item) }
	end,
}

actions.set_down = {
	description = "Place a block, such as a furnace, wherever there is room beside the companion.",
	parameters = { item = schema.ITEM },
	required = { "item" },
	resumable = true,
	run = function(parameters, order) return { position = stations.set_down(order, parameters.item) } end,
}

actions.climb_down = {
	description = "Take down the pillar that the companion stands on, if it built one.",
	resumable = true,
	run = function(_, order) walk.climb_down(order) end,
}

actions.activate = {
	description = "Walk to a door, gate or lever and right-click it.",
	parameters = schema.place(),
	required = schema.XYZ,
	run = function(parameters, order)
		local cell = vector.round(parameters)
		walk.to_block(order, goals.touching(cell), function()
			terrain.expect_unprotected(cell)
			-- These open a form or move the player who clicks, and the companion has no screen.
			if next(minetest.get_meta(cell):get_inventory():get_lists()) then error("Use view_chest for that.", 0) end
			if minetest.get_item_group(terrain.kind(cell).name, "bed") > 0 then error("Use sleep for that.", 0) end
		end)
		body.face(cell)
		hands.activate(cell)
		return { material = terrain.kind(cell).name }
	end,
}

return actions
