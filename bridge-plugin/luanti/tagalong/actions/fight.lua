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

local function close_in(order, object, radius)
	walk.to(order, function()
		local goal = goals.beside(object, radius)
		-- Standing to think under fire is worse than giving up.
		goal.max_cells = 1500
		return goal
	end)
	order.step()
end

local function fight(order, target, any)
	local object, useless = target.object, 0
	while entities.health(object) > 0 do
		local nearest = any and monsters.attackers()[1]
		if nearest and nearest.object ~= object and nearest.distance <= REACH then return fight(order, nearest, any) end
		local health, distance = entities.health(object), vector.distance(body.position(), object:get_pos())
		order.progress(math.max(0, 1 - health / target.health), "fighting " .. target.name)
		if distance > RANGE then error(target.name .. " got away.", 0) end
		if distance > REACH or not monsters.in_sight(object) then
			close_in(order, object, distance > REACH + 1 and REACH - 0.5 or 1.5)
		else
			local pause = weapons.strike(object)
			if entities.health(object) <= 0 then return { killed = target.name } end
			give_ground(order, pause)
		end
		useless = entities.health(object) < health and 0 or useless + (distance > REACH and 0.2 or 1)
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
