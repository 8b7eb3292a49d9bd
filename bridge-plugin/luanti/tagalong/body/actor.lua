-- The companion as the game's callbacks see it. They expect a player and raise for an entity, so
-- this table passes for one, marked is_fake_player as other mods' machines are.
local use = ...
local body, inventory, owner = use("body/body"), use("body/inventory"), use("owner")
local profile = use("world/profile")

-- Sneaking places a block against a chest instead of opening it.
local actor = { is_fake_player = true, sneaking = true }

function actor.is_player() return true end
function actor.get_player_name() return owner.acting_name end
function actor.get_pos() return body.position() end
function actor.get_look_horizontal() return body.object():get_yaw() end
function actor.get_look_vertical() return 0 end
function actor.get_look_dir() return minetest.yaw_to_dir(body.object():get_yaw()) end
function actor.get_eye_offset() return vector.new(0, 0, 0), vector.new(0, 0, 0) end
function actor.get_properties() return { eye_height = body.EYE_HEIGHT, hp_max = body.MAX_HEALTH } end
function actor.get_hp() return body.object():get_hp() end
function actor.get_breath() return body.oxygen end
function actor.get_inventory() return inventory.ref end
function actor.get_wield_list() return "main" end
function actor.get_wield_index() return inventory.slot or 0 end
function actor.get_wielded_item() return inventory.wielded() end
function actor.get_meta() return ItemStack(""):get_meta() end
function actor.get_player_control() return { sneak = actor.sneaking } end
function actor.get_velocity() return body.object():get_velocity() end
function actor.get_luaentity() end

function actor.set_wielded_item(_, stack)
	return inventory.slot ~= nil and inventory.ref:set_stack("main", inventory.slot, stack)
end

function actor.set_hp(_, health)
	local gain = math.min(health, body.MAX_HEALTH) - actor.get_hp()
	if gain > 0 then body.object():set_hp(actor.get_hp() + gain) else body.hurt(-gain, "an item") end
end

minetest.after(0, function()
	inventory.ref:set_stack("hand", 1, profile.hand() or "")
	profile.introduce(actor)
end)

-- Whatever would only change a player's screen does nothing.
local function nothing() end

return setmetatable(actor, {
	__index = function(_, key)
		if type(key) == "string" and (key:find("^set_") or key:find("^hud_")) then return nothing end
	end,
})
