-- The engine grants this only here, at the top level, and only to a mod in secure.http_mods.
local http = minetest.request_http_api and minetest.request_http_api()

local folder, loaded = minetest.get_modpath("tagalong"), {}

-- Loads one of this mod's files once, and hands it this same function.
local function use(name)
	loaded[name] = loaded[name] or assert(loadfile(("%s/%s.lua"):format(folder, name)))(use)
	return loaded[name]
end

use("body/init")(http, { "look", "blocks", "items", "chests", "craft", "nature", "farm" })
