-- The companion's entity. The engine never saves it: it is made again from mod storage.
local use = ...
local inventory, looks, storage = use("body/inventory"), use("body/looks"), use("body/storage")
local area, space, terrain = use("world/area"), use("world/space"), use("world/terrain")
local owner = use("owner")

local SAVE_SECONDS, JUMP_SPEED, SWIM_SPEED = 2, 7, 3

local body = {
	MAX_HEALTH = 20, MAX_OXYGEN = 10, EYE_HEIGHT = 1.5, SPEED = 4,
	GRAVITY = 19.62, -- what players get, twice the setting
	oxygen = storage.saved.oxygen or 10,
	grounded = false,
	level = nil, -- the cell height to climb or dive to
	report = function(_name, _data) end, -- hears its events
}

local object
local present, position, health = storage.saved.present, storage.saved.position, storage.saved.health

local listeners = { jump = {}, hurt = {}, death = {} }

-- For other files of the mod. "hurt" comes with the attacker's entity, if there is one.
function body.on(happening, listener)
	table.insert(listeners[happening], listener)
end

local function announce(happening, ...)
	for _, listener in ipairs(listeners[happening]) do listener(...) end
end

function body.is_dead()
	return health == 0
end

function body.exists()
	return object ~= nil and object:get_pos() ~= nil
end

function body.object()
	if body.exists() then return object end
	if present then error("The companion's part of the map is still loading. Try again.", 0) end
	local why = health == 0 and "The companion has died." or "There is no companion."
	error(why .. " create_ai_player makes one.", 0)
end

function body.position()
	return body.object():get_pos()
end

function body.cell()
	return space.feet_cell(body.position())
end

function body.eye()
	return vector.offset(body.position(), 0, body.EYE_HEIGHT, 0)
end

function body.last_position()
	return health ~= 0 and position or nil
end

function body.pose(pose)
	looks.pose(body.object():get_luaentity(), pose)
end

function body.face(target)
	local line = vector.subtract(target, body.position())
	if line.x ~= 0 or line.z ~= 0 then object:set_yaw(minetest.dir_to_yaw(line)) end
end

-- Sets the speed over the ground.
function body.drive(x, z)
	body.object():set_velocity(vector.new(x, object:get_velocity().y, z))
	if x ~= 0 or z ~= 0 then object:set_yaw(math.atan2(-x, z)) end
	body.pose((x ~= 0 or z ~= 0) and "walk" or "stand")
end

function body.jump()
	local velocity = body.object():get_velocity()
	object:set_velocity(vector.new(velocity.x, JUMP_SPEED, velocity.z))
	body.grounded = false
	announce("jump")
end

function body.rest()
	body.level = nil
	if body.exists() then body.drive(0, 0) end
end

function body.spawn(at)
	area.keep_active(at)
	object = minetest.add_entity(at, "tagalong:companion")
	if not object then return end
	if not health or health == 0 then health, body.oxygen = body.MAX_HEALTH, body.MAX_OXYGEN end
	present, position = true, at
	object:set_hp(health)
	body.pose("stand")
end

function body.remove()
	health, present = body.object():get_hp(), false
	object:remove()
end

local last_cause

local function report_damage(cause, left, attacker)
	last_cause = cause
	announce("hurt", attacker)
	body.report("interrupt", { reason = "damage", priority = left <= 6 and 9 or 5, cause = cause, health = left })
end

function body.hurt(amount, cause)
	if amount < 1 or not body.exists() or not minetest.settings:get_bool("enable_damage") then return end
	local left = math.max(0, object:get_hp() - math.floor(amount))
	report_damage(cause, left)
	object:set_hp(left)
end

-- It floats to the surface and holds on to ladders. Anywhere else it falls.
local function float_or_fall()
	local cell, velocity = space.feet_cell(position), object:get_velocity()
	local feet, height = terrain.kind(cell), nil
	if feet.liquid and body.level and body.level <= cell.y then
		height = body.level - 0.4
	elseif feet.liquid then
		height = cell.y - 0.3 + (terrain.at(cell.x, cell.y + 1, cell.z).liquid and 1 or 0)
	elseif feet.climbable or terrain.at(cell.x, cell.y - 1, cell.z).climbable then
		height = (body.level or cell.y) - 0.45
	end
	body.afloat = height ~= nil
	object:set_acceleration(vector.new(0, height and 0 or -body.GRAVITY, 0))
	if not height then return end
	velocity.y = math.max(-1, math.min(1, height - position.y)) * SWIM_SPEED
	object:set_velocity(velocity)
end

local properties = {
	physical = true, collide_with_objects = false, collisionbox = { -0.3, 0, -0.3, 0.3, 1.7, 0.3 },
	stepheight = 1.2, hp_max = body.MAX_HEALTH, nametag = owner.companion_name,
	makes_footstep_sound = true, static_save = false,
}
for key, value in pairs(looks.properties) do properties[key] = value end

minetest.register_entity("tagalong:companion", {
	initial_properties = properties,

	on_step = function(self, _, moved)
		if self.object ~= object then return self.object:remove() end
		position, health, body.grounded = object:get_pos(), object:get_hp(), moved and moved.touching_ground
		float_or_fall()
		looks.hold(self, inventory.wielded():get_name())
	end,

	on_punch = function(self, puncher, _, _, _, damage)
		local by_player = puncher and puncher:is_player()
		local allowed = not by_player or owner.is(puncher) or minetest.settings:get_bool("enable_pvp")
		if not (allowed and minetest.settings:get_bool("enable_damage")) then return true end
		local attacker = puncher and puncher:get_luaentity()
		local cause = by_player and "a player" or attacker and attacker.name or "a blow"
		if damage > 0 then report_damage(cause, math.max(0, self.object:get_hp() - damage), attacker) end
	end,

	-- These two are how VoxeLibre's arrows and explosions reach what is no player.
	_hittable_by_projectile = true,
	deal_damage = function(_, damage, reason) body.hurt(damage, reason.type or "a blow") end,

	on_death = function()
		present, health = false, 0
		announce("death")
		local at = space.rounded(position)
		body.report("interrupt", { reason = "died", priority = 10, cause = last_cause, position = at })
		body.report("died", { position = at })
	end,

	on_rightclick = function(_, player)
		if owner.is(player) then inventory.show_to(player) end
	end,
})

local function save()
	local stacks = {}
	for slot, stack in ipairs(inventory.stacks()) do stacks[slot] = stack:to_string() end
	storage.save({
		present = present, health = body.exists() and object:get_hp() or health, oxygen = body.oxygen,
		position = position and { x = position.x, y = position.y, z = position.z }, inventory = stacks,
	})
end

local unsaved_seconds = 0

minetest.register_globalstep(function(seconds)
	area.keep_active(present and position or nil)
	-- After a restart, or /clearobjects.
	if present and not body.exists() and terrain.kind(position).name ~= "ignore" then body.spawn(position) end
	unsaved_seconds = unsaved_seconds + seconds
	if unsaved_seconds < SAVE_SECONDS then return end
	unsaved_seconds = 0
	save()
end)
minetest.register_on_shutdown(save)

return body
