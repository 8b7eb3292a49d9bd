-- What survives a restart, kept in the world's mod storage.
local FORMAT = 1

local store = minetest.get_mod_storage()
local text = store:get_string("companion")
local saved = text == "" and { format = FORMAT } or minetest.deserialize(text, true)
local readable = type(saved) == "table" and saved.format == FORMAT

-- `kept` holds the tables that other files want saved along with the body.
local storage = { saved = readable and saved or {}, kept = {} }

-- Tells this world from any other, whatever it is called.
function storage.world_id()
	if not store:contains("world") then
		store:set_string("world", minetest.sha1(os.time() .. minetest.get_us_time() .. minetest.get_worldpath()):sub(1, 16))
	end
	return store:get_string("world")
end

function storage.expect_readable()
	if not readable then error("This world's companion was saved by a newer mod. Run install-mod again.", 0) end
end

function storage.save(record)
	record.format = FORMAT
	for name, value in pairs(storage.kept) do record[name] = value end
	local latest = minetest.serialize(record)
	if not readable or latest == text then return end
	text = latest
	store:set_string("companion", text)
end

return storage
