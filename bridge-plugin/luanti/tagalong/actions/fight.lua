local use = ...
local body, monsters, weapons = use("body/body"), use("body/monsters"), use("body/weapons")
local goals, retreat, walk = use("walking/goals"), use("walking/retreat"), use("walking/walk")
local entities, schema, terrain = use("world/entities"), use("schema"), use("world/terrain")

local REACH, RANGE, MAX_USELESS_BLOWS = 3, 24, 5
-- How far it keeps between blows: past a mob's arms, or far enough to put out a fuse.
local ARMS_LENGTH, BLAST_RADIUS = 2.7, 4.5

local function choose(id)
	local attacker = not id and monsters.attackers()[1]
	id = attacker and attacker.id or id
	for _, entity in ipairs(entities.near(body.position(), RANGE)) do
		if entity.id == id or (not id and entity.type == "enemy") then
			if not entity.health then error("The companion fights only creatures and enemies, never players.", 0) end
			if entity.object:get_luaentity().tamed then error(("That %s is someone's pet."):format(entity.name), 0) end
			-- An animal on protected land is someone's.
			if entity.type == "creature" and not attacker then terrain.expect_unprotected(vector.round(entity.position)) end
			return entity
		end
	end
	error(("No %s is within %d blocks."):format(id and "entity " .. id or "enemy", RANGE), 0)
end

local function is_too_close(entity)
	local explodes = entity.object:get_luaentity().attack_type == "explode"
	return entity.distance < (explodes and BLAST_RADIUS or ARMS_LENGTH)
end

-- Backs away from whatever closes in, while its weapon recovers.
local function give_ground(order, seconds)
	local ready_at = order.age + seconds
	while true do
		local threats, pressed = monsters.attackers(), false
		for _, threat in ipairs(threats) do pressed = pressed or is_too_close(threat) end
		local stepped = pressed and retreat.step(order, threats)
		if not stepped then
			body.drive(0, 0)
			order.step()
		end
		if order.age >= ready_at then return end
	end
end

local function can_strike(object)
	local at = object:get_pos()
	return at and vector.distance(body.position(), at) <= REACH and monsters.in_sight(object)
end

local function close_in(order, object)
	local last_goal
	walk.to(order, function()
		last_goal = object:get_pos() and goals.beside(object, 1.5) or last_goal
		function last_goal.enough() return entities.health(object) <= 0 or can_strike(object) end
		-- Standing to think under fire is worse than giving up.
		last_goal.max_cells = 1500
		return last_goal
	end)
	if not can_strike(object) then order.wait(0.1) end
end

local function fight(order, target, any)
	local object, useless = target.object, 0
	while entities.health(object) > 0 do
		local nearest = any and monsters.attackers()[1]
		if nearest and nearest.object ~= object and nearest.distance <= REACH then return fight(order, nearest, any) end
		local health, distance = entities.health(object), vector.distance(body.position(), object:get_pos())
		order.progress(math.max(0, 1 - health / target.health), "fighting " .. target.name)
		if distance > RANGE then error(target.name .. " got away.", 0) end
		if not can_strike(object) then close_in(order, object) end
		if can_strike(object) and entities.health(object) > 0 then
			local pause = weapons.strike(object)
			if entities.health(object) <= 0 then return { killed = target.name } end
			give_ground(order, pause)
		end
		useless = entities.health(object) < health and 0 or useless + 1
		if useless >= MAX_USELESS_BLOWS then error(("The companion cannot hurt %s."):format(target.name), 0) end
	end
	return { gone = target.name }
end

local actions = {}

actions.attack = {
	description = "Fight with the best weapon until the target dies: what attacks it, the nearest enemy, or one by id.",
	parameters = { id = schema.text("From the entities in state") },
	resumable = true,
	run = function(parameters, order) return fight(order, choose(parameters.id), not parameters.id) end,
}

return actions
