-- Mob mods look only for players. This has their monsters hunt the companion on the same terms,
-- and tells which of them are after it. It knows Mobs Redo, and VoxeLibre's fork of that.
local use = ...
local body, entities, terrain = use("body/body"), use("world/entities"), use("world/terrain")

local RANGE, AWAKE_RANGE, LOOK_SECONDS, GRUDGE_SECONDS, LIFE_SECONDS = 24, 48, 0.5, 6, 20

local monsters = {}

function monsters.in_sight(object)
	return terrain.in_sight(body.eye(), vector.round(vector.offset(object:get_pos(), 0, 0.5, 0)))
		or terrain.in_sight(body.eye(), vector.round(vector.offset(object:get_pos(), 0, 1.5, 0)))
end

local function hunts_players(mob)
	if mob.type ~= "monster" or mob.passive or mob.tamed or mob.attack_players == false then return false end
	if mob.specific_attack and table.indexof(mob.specific_attack, "player") < 0 then return false end
	return mob.do_attack and not (mob.day_docile and mob:day_docile())
end

local function sees_only_companion(mob, distance)
	for _, player in ipairs(minetest.get_connected_players()) do
		local nearer = vector.distance(player:get_pos(), mob.object:get_pos()) < distance
		if nearer and not minetest.is_creative_enabled(player:get_player_name()) then return false end
	end
	if mob.target_visible then return mob:target_visible(mob.object, body.object()) end
	return monsters.in_sight(mob.object)
end

local function provoke()
	for _, entity in ipairs(entities.near(body.position(), RANGE)) do
		local mob = entity.health and entity.object:get_luaentity()
		-- Mobs that no player is near are soon removed.
		if mob and mob.lifetimer then mob.lifetimer, mob.despawn_immediately = math.max(mob.lifetimer, LIFE_SECONDS), nil end
		local idle = mob and mob.state ~= "attack" and mob.state ~= "runaway" and mob.state ~= "die"
		if idle and hunts_players(mob) and entity.distance <= (mob.view_range or 0)
			and sees_only_companion(mob, entity.distance) then
			mob:do_attack(body.object())
		end
	end
end

-- These missiles pass through whatever is neither a player nor a mob.
local function catch_missiles()
	for _, object in ipairs(minetest.get_objects_inside_radius(vector.offset(body.position(), 0, 0.9, 0), 1.2)) do
		local missile = object:get_luaentity()
		if missile and missile.hit_player and missile.switch == 1 and body.exists() then
			pcall(missile.hit_player, missile, body.object())
			object:remove()
		end
	end
end

local grudges = setmetatable({}, { __mode = "k" })

body.on("hurt", function(attacker)
	if attacker then grudges[attacker] = minetest.get_gametime() + GRUDGE_SECONDS end
end)

-- The mobs that are after the companion and can see it, nearest first.
function monsters.attackers(nearby)
	local list = {}
	for _, entity in ipairs(nearby or entities.near(body.position(), RANGE)) do
		local mob = entity.health and entity.object:get_luaentity()
		local hostile = mob and (mob.attack == body.object() or (grudges[mob] or -1) >= minetest.get_gametime())
		if hostile and monsters.in_sight(entity.object) then table.insert(list, entity) end
	end
	return list
end

-- VoxeLibre freezes the mobs that no player is near.
local mob_class = (rawget(_G, "mcl_mobs") or {}).mob_class
if mob_class and mob_class.player_in_active_range then
	local near_player = mob_class.player_in_active_range
	function mob_class.player_in_active_range(mob)
		local position = body.exists() and mob.object:get_pos()
		return position and vector.distance(position, body.position()) <= AWAKE_RANGE or near_player(mob)
	end
end

local waited = 0

minetest.register_globalstep(function(seconds)
	if not (body.exists() and minetest.settings:get_bool("enable_damage")) then return end
	waited = waited + seconds
	if waited >= LOOK_SECONDS then
		waited = 0
		provoke()
	end
	catch_missiles()
end)

return monsters
