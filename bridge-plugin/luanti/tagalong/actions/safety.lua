-- What keeps the companion alive. The starter rules are made of these.
local use = ...
local body, food, hazards, hunger = use("body/body"), use("body/food"), use("body/hazards"), use("body/hunger")
local inventory, monsters = use("body/inventory"), use("body/monsters")
local burrow, goals = use("walking/burrow"), use("walking/goals")
local retreat, walk = use("walking/retreat"), use("walking/walk")
local entities, space, terrain = use("world/entities"), use("world/space"), use("world/terrain")
local schema, state = use("schema"), use("state")

local MAX_FLIGHTS = 40
-- Night ends before the sun is high enough to burn monsters.
local SUNRISE = 0.26

local function arrival()
	return { position = space.rounded(body.position()) }
end

local function escape(order, is_safe, failure)
	local goal = goals.anywhere(is_safe, true)
	goal.urgent, goal.max_cells, goal.failure = true, 4000, failure
	walk.to(order, goal)
	return arrival()
end

local function is_clear_of_harm(x, y, z)
	for _, side in ipairs(space.SIDES) do
		if terrain.at(x + side.x, y + side.y, z + side.z).harmful then return false end
	end
	return terrain.can_stand(x, y, z)
end

local function threats_within(distance)
	local nearby = entities.near(body.position(), distance)
	local threats = monsters.attackers(nearby)
	for _, entity in ipairs(nearby) do
		if entity.type == "enemy" and monsters.in_sight(entity.object) then table.insert(threats, entity) end
	end
	return threats
end

-- The food that wastes least, and of those the most filling.
local function best_food()
	local appetite = hunger.appetite()
	local slot = inventory.best(function(stack)
		local about = food.is_everyday(stack:get_name()) and food.about(stack:get_name())
		return about and about.value - 2 * math.max(0, about.value - appetite)
	end)
	return slot and inventory.stacks()[slot]:get_name()
end

local actions = {}

actions.leave_danger = {
	description = "Get out of lava, fire or whatever else hurts to stand in, by the quickest way.",
	run = function(_, order)
		if not hazards.touching() then return arrival() end
		return escape(order, is_clear_of_harm, "The companion finds no safe place within reach.")
	end,
}

actions.reach_air = {
	description = "Swim or dig to the nearest air, and get its breath back.",
	run = function(_, order)
		local function has_air(x, y, z) return not terrain.at(x, y + 1, z).drowns end
		escape(order, has_air, "The companion finds no air within reach.")
		for _ = 1, 8 do
			if body.oxygen < body.MAX_OXYGEN then order.wait(1) end
		end
		return arrival()
	end,
}

actions.flee = {
	description = "Run until no enemy is in sight within distance (16 by default).",
	parameters = { distance = schema.number(1, 32) },
	resumable = true,
	run = function(parameters, order)
		for _ = 1, MAX_FLIGHTS do
			local threats = threats_within(parameters.distance or 16)
			if #threats == 0 then return arrival() end
			local goal = retreat.goal(threats, 5)
			goal.failure = ("The companion is cornered by %s."):format(threats[1].name)
			walk.to(order, goal)
			order.step()
		end
		error("The companion cannot shake off its pursuers.", 0)
	end,
}

actions.hide = {
	description = "Dig a hole, close it, and wait there until it is day and no enemy is near. It fills the hole again.",
	resumable = true,
	run = function(_, order)
		if not burrow.is_inside() then burrow.dig(order) end
		body.rest()
		order.progress(nil, "hiding")
		while body.object() and (state.is_night() or minetest.get_timeofday() < SUNRISE) do order.wait(1) end
		-- Daylight takes a while to burn what waits above.
		for _ = 1, 60 do
			local lurking = false
			for _, entity in ipairs(entities.near(body.position(), 10)) do lurking = lurking or entity.type == "enemy" end
			if lurking then order.wait(1) end
		end
		burrow.leave(order)
		return arrival()
	end,
}

actions.eat = {
	description = "Eat the food that suits its hunger or its wounds best. It leaves out poison and rarities.",
	run = function(_, order)
		if hunger.appetite() == 0 then error("The companion has no need to eat.", 0) end
		local name = best_food() or error("The companion has no food.", 0)
		hunger.eat(order, name)
		return { ate = name, health = body.object():get_hp(), hunger = hunger.level() }
	end,
}

return actions
