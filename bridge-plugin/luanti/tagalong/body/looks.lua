-- How the companion appears: the game's player model if it has one, else the engine's sprite.
local FRAMES = {
	stand = { x = 0, y = 79 }, lay = { x = 162, y = 166 }, walk = { x = 168, y = 187 }, mine = { x = 189, y = 198 },
}

local has_model = minetest.get_modpath("player_api") ~= nil

local looks = {
	properties = has_model and {
		visual = "mesh", mesh = "character.b3d",
		-- An orange shirt over the player's skin, cut from a texture that every Minetest Game has.
		textures = { "character.png^[combine:64x32:16,20=default_cloud.png\\^[resize\\:24x9\\^[multiply\\:#f07818" },
	} or {
		visual = "upright_sprite", textures = { "player.png", "player_back.png" }, visual_size = { x = 1, y = 2 },
	},
}

minetest.register_entity("tagalong:held_item", {
	initial_properties = {
		visual = "wielditem", visual_size = { x = 0.25, y = 0.25 },
		is_visible = false, pointable = false, static_save = false,
	},
	on_step = function(self)
		if not self.object:get_attach() then self.object:remove() end
	end,
})

function looks.pose(entity, pose)
	if entity.pose == pose then return end
	entity.pose = pose
	entity.object:set_animation(FRAMES[pose], 30)
end

function looks.hold(entity, item)
	if entity.held_item == item or not has_model then return end
	entity.held_item = item
	if not (entity.hand and entity.hand:get_pos()) then
		entity.hand = minetest.add_entity(entity.object:get_pos(), "tagalong:held_item")
		if not entity.hand then return end
		entity.hand:set_attach(entity.object, "Arm_Right", vector.new(0, 5.5, 3), vector.new(-90, 225, 90))
	end
	entity.hand:set_properties({ is_visible = item ~= "", wield_item = item })
end

return looks
