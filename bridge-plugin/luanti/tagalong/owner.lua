-- Who the companion belongs to. Joining first never makes anyone the owner.
local function setting(name)
	local value = (minetest.settings:get(name) or ""):trim()
	return value ~= "" and value or nil
end

local owner = {
	-- `name` is the player whom the engine itself makes the administrator.
	name = minetest.is_singleplayer() and "singleplayer" or setting("tagalong.owner") or setting("name"),
	companion_name = setting("tagalong.name") or "Tagalong",
}

-- The name that protection sees. No player can register one with brackets.
owner.acting_name = minetest.settings:get_bool("tagalong.act_as_owner") and owner.name or "[tagalong]"

function owner.is(player)
	return player:get_player_name() == owner.name
end

-- The owner's player object, while they are in the game.
function owner.player()
	return owner.name and minetest.get_player_by_name(owner.name)
end

function owner.expect()
	if not owner.name then error("This server names no owner. Set tagalong.owner to a player's name.", 0) end
	return owner.player() or error(("The owner, %s, is not in the game."):format(owner.name), 0)
end

return owner
