-- How the companion appears: the game's player model if it has one, else the engine's sprite.
local FRAMES = {
	stand = { x = 0, y = 79 }, lay = { x = 162, y = 166 }, walk = { x = 168, y = 187 }, mine = { x = 189, y = 198 },
}

-- An orange shirt over the player's skin, cut from a plain texture of the game's.
local function dressed(size, cloth)
	return ("character.png^[combine:%s:16,20=%s\\^[resize\\:24x9\\^[multiply\\:#f07818"):format(size, cloth)
end

local model
if minetest.get_modpath("player_api") then
	model = {
		properties = { visual = "mesh", mesh = "character.b3d", textures = { dressed("64x32", "default_cloud.png") } },
		hand = { "Arm_Right", vector.new(0, 5.5, 3), vector.new(-90, 225, 90) },
	}
elseif minetest.get_modpath("mcl_armor") then
	local textures = { dressed("64x32", "default_snow.png"), "blank.png", "blank.png" }
	model = {
		properties = { visual = "mesh", mesh = "mcl_armor_character.b3d", textures = textures },
		hand = { "Wield_Item" },
	}
end

local looks = {
	properties = model and model.properties or {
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
	if entity.held_item == item or not model then return end
	entity.held_item = item
	if not (entity.hand and entity.hand:get_pos()) then
		entity.hand = minetest.add_entity(entity.object:get_pos(), "tagalong:held_item")
		if not entity.hand then return end
		entity.hand:set_attach(entity.object, unpack(model.hand))
	end
	entity.hand:set_properties({ is_visible = item ~= "", wield_item = item })
end

return looks
