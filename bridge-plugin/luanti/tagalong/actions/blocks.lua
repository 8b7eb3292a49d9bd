local use = ...
local actor, body, hands, inventory = use("body/actor"), use("body/body"), use("body/hands"), use("body/inventory")
local goals, walk = use("walking/goals"), use("walking/walk")
local schema, space, terrain = use("schema"), use("world/space"), use("world/terrain")

-- The engine's own pause between two blocks placed with the button held.
local PLACE_SECONDS = 0.25

-- The neighbour to place against, or an error that says why nothing can be placed.
local function expect_vacant(cell)
	terrain.expect_unprotected(cell)
	local kind = terrain.kind(cell)
	if not kind.replaceable then error(("%s already holds %s."):format(space.show(cell), kind.name), 0) end
	for _, player in ipairs(minetest.get_connected_players()) do
		local gap = vector.subtract(cell, player:get_pos())
		if math.abs(gap.x) < 0.8 and math.abs(gap.z) < 0.8 and gap.y > -0.45 and gap.y < 2.2 then
			error(("A player stands at %s."):format(space.show(cell)), 0)
		end
	end
	for _, side in ipairs(space.SIDES) do
		local neighbour = vector.add(cell, side)
		if not terrain.kind(neighbour).replaceable then return neighbour end
	end
	error(("There is nothing beside %s to place it against."):format(space.show(cell)), 0)
end

local actions = {}

actions.dig = {
	description = "Walk to a block and dig it with the best tool. What it drops goes into the inventory.",
	parameters = schema.place({ tunnel = schema.TUNNEL }),
	required = schema.XYZ,
	resumable = true,
	run = function(parameters, order)
		local cell = vector.round(parameters)
		walk.to_block(order, goals.touching(cell, parameters.tunnel), hands.expect_diggable)
		local lying = #minetest.get_objects_inside_radius(cell, 1)
		local dug = hands.dig(order, cell)
		local spilled = not inventory.has_free_slot() and #minetest.get_objects_inside_radius(cell, 1) > lying
		return { dug = dug, inventory_full = spilled or nil }
	end,
}

actions.place = {
	description = "Walk to an empty position and place an item there.",
	parameters = schema.place({ item = schema.ITEM, tunnel = schema.TUNNEL }),
	required = { "item", "x", "y", "z" },
	resumable = true,
	run = function(parameters, order)
		local cell = vector.round(parameters)
		inventory.wield(parameters.item)
		walk.to_block(order, goals.placing(cell, parameters.tunnel), expect_vacant)
		hands.swing(cell)
		order.wait(PLACE_SECONDS)
		local against, before = expect_vacant(cell), terrain.kind(cell).name
		local stack = inventory.wield(parameters.item)
		local name, count = stack:get_name(), stack:get_count()
		local left = stack:get_definition().on_place(stack, actor, hands.pointing_at(against, cell))
		if left then actor:set_wielded_item(left) end
		local after = terrain.kind(cell).name
		-- Sand is gone from the cell at once if it has room to fall.
		if after == before and inventory.wielded():get_count() == count then
			error(("The game does not let %s be placed at %s."):format(name, space.show(cell)), 0)
		end
		return { placed = name }
	end,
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
