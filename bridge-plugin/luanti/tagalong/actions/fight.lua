local use = ...
local body, hands, inventory = use("body/body"), use("body/hands"), use("body/inventory")
local entities, terrain = use("world/entities"), use("world/terrain")
local schema, walk = use("schema"), use("walking/walk")

local REACH, RANGE, MAX_USELESS_BLOWS = 3, 24, 5

local function choose(id)
	for _, entity in ipairs(entities.near(body.position(), RANGE)) do
		if entity.id == id or (not id and entity.type == "enemy") then
			if not entity.health then error("The companion fights only creatures and enemies, never players.", 0) end
			-- An animal on protected land is someone's.
			if entity.type == "creature" then terrain.expect_unprotected(vector.round(entity.position)) end
			return entity
		end
	end
	error(("No %s is within %d blocks."):format(id and "entity " .. id or "enemy", RANGE), 0)
end

local function interval(capabilities)
	return math.max(0.2, capabilities.full_punch_interval or 1)
end

local function strike(target)
	inventory.slot = inventory.best(function(stack)
		local capabilities = stack:get_tool_capabilities()
		return ((capabilities.damage_groups or {}).fleshy or 0) / interval(capabilities)
	end)
	local weapon = inventory.wielded()
	local capabilities = weapon:get_tool_capabilities()
	hands.swing(target:get_pos())
	local direction = vector.direction(body.position(), target:get_pos())
	weapon:add_wear(target:punch(body.object(), interval(capabilities), capabilities, direction) or 0)
	if inventory.slot then inventory.ref:set_stack("main", inventory.slot, weapon) end
	return interval(capabilities)
end

local actions = {}

actions.attack = {
	description = "Fight with the best weapon until the target dies: the nearest enemy, or an entity by id.",
	parameters = { id = schema.text("From the entities in state") },
	resumable = true,
	run = function(parameters, order)
		local target = choose(parameters.id)
		local object, useless = target.object, 0
		while entities.health(object) > 0 do
			local health, at = entities.health(object), object:get_pos()
			order.progress(math.max(0, 1 - health / target.health), "fighting " .. target.name)
			local distance = vector.distance(body.position(), at)
			if distance > RANGE then error(target.name .. " got away.", 0) end
			if distance > REACH or not terrain.in_sight(body.eye(), vector.round(vector.offset(at, 0, 0.5, 0))) then
				walk.to_object(order, object, 1.5)
				order.wait(0.1)
			else
				local pause = strike(object)
				if entities.health(object) <= 0 then return { killed = target.name } end
				order.wait(pause)
			end
			useless = entities.health(object) < health and 0 or useless + (distance > REACH and 0.2 or 1)
			if useless >= MAX_USELESS_BLOWS then error(("The companion cannot hurt %s."):format(target.name), 0) end
		end
		return { gone = target.name }
	end,
}

return actions
