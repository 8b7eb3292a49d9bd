-- The creatures, players and dropped items near a place.
local use = ...
local owner, space = use("owner"), use("world/space")

local entities = {}

local ids, last_id = setmetatable({}, { __mode = "k" }), 0

local function id_of(entity)
	if not ids[entity] then
		last_id = last_id + 1
		ids[entity] = "e" .. last_id
	end
	return ids[entity]
end

-- The engine has no notion of a mob. These are the marks that the common mob mods leave.
local function mob_type(entity)
	if (entity.type == "monster" or entity.hostile) and not entity.tamed then return "enemy" end
	local is_mob = entity._cmi_is_mob or entity.is_mob or entity._creatura_mob
	if is_mob or entity.type == "animal" or entity.type == "npc" then return "creature" end
end

-- Mob mods keep health in a field of their own. An object that has gone has none.
function entities.health(object)
	local entity = object:get_luaentity()
	return entity and (tonumber(entity.health) or tonumber(entity.hp) or object:get_hp()) or 0
end

local function describe(object)
	if object:is_player() then
		return not owner.is(object) and { id = object:get_player_name(), type = "player" }
	end
	local entity = object:get_luaentity() or {}
	if entity.name == "__builtin:item" then
		local stack = ItemStack(entity.itemstring)
		if stack:is_empty() then return end
		return { id = id_of(entity), type = "item", item = stack:get_name(), count = stack:get_count() }
	end
	local kind = entities.health(object) > 0 and mob_type(entity)
	return kind and { id = id_of(entity), type = kind, name = entity.name, health = entities.health(object) }
end

-- Nearest first. Each holds its `object`, which cannot be sent.
function entities.near(position, range)
	local list = {}
	for _, object in ipairs(minetest.get_objects_inside_radius(position, range)) do
		local entry = describe(object)
		if entry then
			local at = object:get_pos()
			entry.object, entry.position, entry.distance = object, space.rounded(at), space.distance(position, at)
			table.insert(list, entry)
		end
	end
	table.sort(list, function(a, b) return a.distance < b.distance or (a.distance == b.distance and a.id < b.id) end)
	return list
end

return entities
