-- What a game's registries cannot tell. A game that has no profile is taken to be like Minetest Game.
local function nothing() end

local minetest_game = {
	crafting_table = nil, -- the block that a recipe larger than 2 by 2 needs
	hand = nothing, -- the item that stands for the bare hand
	harvests = function(_block, _tool, _actor) return true end, -- whether a block that the tool can dig drops anything
	introduce = nothing, -- makes the game's own code accept a player who never joined
}

local voxelibre = { crafting_table = "mcl_crafting_table:crafting_table" }

function voxelibre.hand()
	for name, definition in pairs(minetest.registered_nodes) do
		if definition._mcl_hand_id and definition.groups.dig_speed_class == 1 then return name end
	end
end

function voxelibre.harvests(block, tool, actor)
	return mcl_autogroup.can_harvest(block, tool, actor)
end

function voxelibre.introduce(actor)
	-- The in-game help notes each block that someone digs or places.
	local readers, name = minetest.global_exists("doc") and doc.data.players or {}, actor:get_player_name()
	local unread = { viewed = {}, viewed_count = {}, revealed = {}, revealed_count = {} }
	readers[name] = readers[name] or { stored_data = unread }
	-- A furnace gives experience, which only a real player can hold.
	local add_xp = mcl_experience.add_xp
	function mcl_experience.add_xp(player, ...)
		if player ~= actor then return add_xp(player, ...) end
	end
end

return minetest.get_modpath("mcl_core") and voxelibre or minetest_game
