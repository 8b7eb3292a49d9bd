local use = ...
local body, storage = use("body/body"), use("body/storage")
local goals, walk = use("walking/goals"), use("walking/walk")
local area, items, search = use("world/area"), use("world/items"), use("world/search")
local space, terrain = use("world/space"), use("world/terrain")
local owner, schema, state = use("owner"), use("schema"), use("state")

local function world_spawn()
	local fixed = minetest.setting_get_pos("static_spawnpoint")
	if fixed then return fixed end
	for step = 0, 400 do
		local x, z = math.floor(step * 8 * math.cos(step)), math.floor(step * 8 * math.sin(step))
		local y = minetest.get_spawn_level(x, z)
		if y then return vector.new(x, y, z) end
	end
	return vector.new(0, 0, 0)
end

local actions = {}

actions.create_ai_player = {
	description = "Create the companion: beside its owner, or else where it last was, or at the world's spawn.",
	parameters = { offset_x = schema.number(-16, 16) },
	run = function(parameters, order)
		storage.expect_readable()
		if body.exists() then return { position = space.rounded(body.position()), already_there = true } end
		local player = owner.player()
		local around = player and player:get_pos() or body.last_position() or world_spawn()
		around = space.feet_cell(vector.offset(around, parameters.offset_x or player and 2 or 0, -0.2, 0))
		area.load(order, around, 16)
		local cell = space.nearest_cell(around, 3, terrain.can_stand) or space.nearest_cell(around, 12, terrain.can_stand)
		if not cell then error(("There is nowhere to stand near %s."):format(space.show(around)), 0) end
		if not body.exists() then body.spawn(vector.offset(cell, 0, -0.49, 0)) end
		if player then body.face(player:get_pos()) end
		return { position = space.rounded(body.position()) }
	end,
}

actions.destroy_ai_player = {
	description = "Remove the companion. Its health and inventory are kept for its return.",
	run = function() body.remove() end,
}

actions.say = {
	description = "Say something in chat.",
	parameters = { message = schema.text() },
	required = { "message" },
	concurrent = true,
	run = function(parameters)
		-- A line break or a colour code could make its words pass for someone else's.
		local text = parameters.message:gsub("[%z\1-\31\127]+", " ")
		minetest.chat_send_all(("<%s> %s"):format(owner.companion_name, text))
	end,
}

actions.wait = {
	description = "Stand still.",
	parameters = { seconds = schema.number(0) },
	run = function(parameters, order)
		local seconds, spent = parameters.seconds or 1, 0
		while spent < seconds do
			order.progress(spent / seconds)
			spent = spent + order.step()
		end
	end,
}

actions.sleep = {
	description = "Lie in the nearest bed until morning. Only players skip the night.",
	resumable = true,
	run = function(_, order)
		local position = body.position()
		if not state.is_night() then error("It can sleep only at night.", 0) end
		local beds = items.select(minetest.registered_nodes, function(name)
			return minetest.get_item_group(name, "bed") == 1
		end)
		local bed = search.nearest(order, position, 24, beds, 1)[1] or error("There is no bed within 24 blocks.", 0)
		walk.to(order, goals.near(bed.position, 1.5))
		local bedside, along = body.position(), minetest.facedir_to_dir(minetest.get_node(bed.position).param2 % 32)
		order.finally(function() body.object():set_pos(bedside) end)
		body.object():set_pos(vector.offset(bed.position, along.x / 2, 0.1, along.z / 2))
		body.face(vector.subtract(bed.position, along))
		body.pose("lay")
		order.progress(nil, "sleeping")
		while body.object() and state.is_night() do order.step() end
	end,
}

return actions
