-- What the bridge is told of the game.
local use = ...
local body, inventory = use("body/body"), use("body/inventory")
local entities, items, space = use("world/entities"), use("world/items"), use("world/space")
local owner = use("owner")

local ENTITY_RANGE, MAX_ENTITIES = 16, 20

local state = {
	names = {
		"body", "health", "max_health", "oxygen", "max_oxygen", "position", "inventory", "wielded",
		"entities", "human", "hour", "night",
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

function state.read()
	local player = owner.player()
	local reading = {
		body = "companion",
		hour = math.floor(minetest.get_timeofday() * 240) / 10,
		night = state.is_night(),
		inventory = items.tally(inventory.stacks()),
		human = player and state.of_player(player),
	}
	if not body.exists() then return reading end

	local position = body.position()
	reading.position = space.rounded(position)
	reading.health, reading.max_health = body.object():get_hp(), body.MAX_HEALTH
	reading.oxygen, reading.max_oxygen = body.oxygen, body.MAX_OXYGEN
	reading.wielded = inventory.wielded():get_name()
	reading.entities = {}
	-- A heap of dropped items must not hide an enemy.
	local dropped = 0
	for _, entity in ipairs(entities.near(position, ENTITY_RANGE)) do
		if entity.item then dropped = dropped + 1 end
		if #reading.entities < MAX_ENTITIES and not (entity.item and dropped > MAX_ENTITIES / 2) then
			entity.object = nil
			table.insert(reading.entities, entity)
		end
	end
	if player then reading.human.distance = space.distance(position, player:get_pos()) end
	return reading
end

return state
