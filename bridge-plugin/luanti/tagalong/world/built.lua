-- Remembers where someone placed a block that could pass for natural, such as dirt or a log.
-- A block's own metadata would not do: it is lost when grass spreads to it.
local store = minetest.get_mod_storage()

-- The 1 is the format's version.
local function key(cell)
	return ("built1 %d %d %d"):format(cell.x, cell.y, cell.z)
end

minetest.register_on_placenode(function(cell, node)
	local definition = minetest.registered_nodes[node.name] or {}
	local groups = definition.groups or {}
	-- What grows from a sapling is natural.
	local could_pass = (definition.is_ground_content or groups.tree) and not groups.sapling
	if could_pass then store:set_string(key(cell), "yes") end
end)

minetest.register_on_dignode(function(cell)
	if store:contains(key(cell)) then store:set_string(key(cell), "") end
end)

return function(cell)
	return store:contains(key(cell))
end
