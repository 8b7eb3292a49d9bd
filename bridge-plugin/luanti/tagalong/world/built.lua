-- Remembers where someone placed a block that could pass for natural, such as dirt or a log, and
-- where the companion placed one only to stand on. A block's own metadata would not do: it is lost
-- when grass spreads to it.
local store = minetest.get_mod_storage()

local built = {}

-- The 1 is the format's version.
local function key(cell)
	return ("built1 %d %d %d"):format(cell.x, cell.y, cell.z)
end

local function forget(cell)
	if store:contains(key(cell)) then store:set_string(key(cell), "") end
end

minetest.register_on_placenode(function(cell, node)
	local definition = minetest.registered_nodes[node.name] or {}
	local groups = definition.groups or {}
	-- What grows from a sapling is natural.
	local could_pass = (definition.is_ground_content or groups.tree) and not groups.sapling
	if could_pass then store:set_string(key(cell), "yes") else forget(cell) end
end)

minetest.register_on_dignode(forget)

-- The mark names the block, since a mod can replace one unseen. Dirt may turn to grass.
local function scaffold_mark(cell)
	local name = minetest.get_node(cell).name
	return "scaffold " .. (minetest.get_item_group(name, "soil") > 0 and "soil" or name)
end

function built.mark_scaffold(cell)
	store:set_string(key(cell), scaffold_mark(cell))
end

function built.is_scaffold(cell)
	local mark = store:get(key(cell))
	return mark ~= nil and mark == scaffold_mark(cell)
end

function built.by_someone(cell)
	return store:get(key(cell)) == "yes"
end

return built
