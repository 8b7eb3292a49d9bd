-- What the bridge is told of the game.
local use = ...
local body, inventory = use("body/body"), use("body/inventory")
local food, hazards, hunger = use("body/food"), use("body/hazards"), use("body/hunger")
local monsters, weapons = use("body/monsters"), use("body/weapons")
local entities, space = use("world/entities"), use("world/space")
local owner = use("owner")

local ENTITY_RANGE, MAX_ENTITIES, COMPANY_RANGE = 16, 20, 32

local state = {
	names = {
		"body", "health", "max_health", "oxygen", "max_oxygen", "position", "inventory", "wielded",
		"entities", "human", "hour", "night", "dead", "hunger", "max_hunger", "food", "armed", "alone",
		"hungry", "in_danger", "attacker",
	},
}

function state.is_night()
	local time = minetest.get_timeofday()
	return time < 0.2 or time > 0.805
end

function state.of_player(player)
	local properties = player:get_properties()
	return {
		name = player:get_player_name(),
		position = space.rounded(player:get_pos()),
		health = player:get_hp(),
		max_health = properties.hp_max,
		oxygen = player:get_breath(),
		max_oxygen = properties.breath_max,
	}
end

local function count_food()
	local count = 0
	for _, stack in ipairs(inventory.stacks()) do
		if food.is_everyday(stack:get_name()) then count = count + stack:get_count() end
	end
	return count
end

function state.read()
	local player = owner.player()
	local reading = {
		body = "companion",
		hour = math.floor(minetest.get_timeofday() * 240) / 10,
		night = state.is_night(),
		inventory = inventory.tally(),
		human = player and state.of_player(player),
		dead = body.is_dead(),
		food = count_food(),
		armed = weapons.any(),
	}
	if reading.dead then reading.health, reading.max_health = 0, body.MAX_HEALTH end
	if not body.exists() then return reading end

	local position = body.position()
	reading.position = space.rounded(position)
	reading.health, reading.max_health = body.object():get_hp(), body.MAX_HEALTH
	reading.oxygen, reading.max_oxygen = body.oxygen, body.MAX_OXYGEN
	reading.wielded = inventory.wielded():get_name()
	reading.hunger, reading.max_hunger = hunger.level(), hunger.level() and hunger.MAX
	reading.hungry = hunger.is_pressing()
	reading.in_danger = hazards.touching() ~= nil
	reading.entities = {}
	local nearby = entities.near(position, ENTITY_RANGE)
	local attacker = monsters.attackers(nearby)[1]
	reading.attacker = attacker and { id = attacker.id, name = attacker.name, distance = attacker.distance } or false
	-- A heap of dropped items must not hide an enemy.
	local dropped = 0
	for _, entity in ipairs(nearby) do
		if entity.item then dropped = dropped + 1 end
		if #reading.entities < MAX_ENTITIES and not (entity.item and dropped > MAX_ENTITIES / 2) then
			entity.object = nil
			table.insert(reading.entities, entity)
		end
	end
	if player then reading.human.distance = space.distance(position, player:get_pos()) end
	reading.alone = not player or reading.human.distance > COMPANY_RANGE
	return reading
end

return state
