-- The cheap blocks that pillars and bridges are made of: whatever plain earth and rock yield.
local use = ...
local actor, hands, inventory = use("body/actor"), use("body/hands"), use("body/inventory")
local built, terrain = use("world/built"), use("world/terrain")

local ROCK, EARTH = 1, 2

local filler = {}

local function is_cheap(name)
	local kind, groups = terrain.kinds[name], (minetest.registered_nodes[name] or {}).groups or {}
	local plain = groups.soil or groups.stone or groups.cobble or name:find("sandstone$") or name:find("netherrack$")
	return plain and kind.floor and not kind.falls
end

-- The filler that each natural block yields, and every filler with its rank.
local yields, ranks = {}, {}

minetest.register_on_mods_loaded(function()
	for name, definition in pairs(minetest.registered_nodes) do
		local drop = type(definition.drop) ~= "table" and ItemStack(definition.drop or name):get_name()
		if drop and terrain.kinds[name].ground and is_cheap(drop) then
			-- Earth goes first, since a bare hand can take it down again.
			yields[name], ranks[drop] = drop, minetest.get_item_group(drop, "soil") > 0 and EARTH or ROCK
		end
	end
end)

-- Whether a block may be one that it placed. Grass may have spread to it since.
function filler.is_one(name)
	return ranks[name] ~= nil or yields[name] ~= nil
end

-- Whether digging this block would add filler to the inventory.
function filler.comes_from(name)
	return yields[name] and select(3, hands.tool_for(name)) and inventory.ref:room_for_item("main", yields[name])
end

-- How many of each it may use. `order.spare` says how many of an item to keep.
local function usable(order)
	local counts = {}
	for _, stack in ipairs(inventory.stacks()) do
		local name = stack:get_name()
		if ranks[name] then counts[name] = (counts[name] or -((order.spare or {})[name] or 0)) + stack:get_count() end
	end
	return counts
end

function filler.count(order)
	local total = 0
	for _, count in pairs(usable(order)) do total = total + math.max(0, count) end
	return total
end

-- Whether a block was placed in the cell.
function filler.place(order, cell, only_earth)
	local counts = usable(order)
	local slot, rank = inventory.best(function(stack)
		return (counts[stack:get_name()] or 0) > 0 and ranks[stack:get_name()]
	end)
	if only_earth and rank ~= EARTH then return false end
	local vacant, against = pcall(hands.expect_vacant, cell)
	if not (slot and vacant and terrain.is_free_to_fill(cell)) then return false end
	inventory.slot = slot
	-- Not the item's on_place, which may right-click the block that it is set against.
	actor:set_wielded_item((minetest.item_place_node(inventory.wielded(), actor, hands.pointing_at(against, cell))))
	if not terrain.kind(cell).floor then return false end
	built.mark_scaffold(cell)
	return true
end

return filler
