-- Which tool digs what, read from the game's own capabilities.
local use = ...
local actor, inventory = use("body/actor"), use("body/inventory")
local items, profile = use("world/items"), use("world/profile")

local tools = {}

-- The seconds that a stack takes over a block, whether the block then drops, and how many such
-- blocks a new one lasts. Nothing if it cannot dig it. An empty stack is the bare hand.
function tools.try(stack, block)
	local definition = minetest.registered_nodes[block]
	if not definition or not definition.diggable then return end
	local digger = stack:is_empty() and inventory.hand() or stack
	if not (digger:is_empty() or digger:get_definition().tool_capabilities) then return end
	local digging = minetest.get_dig_params(definition.groups, digger:get_tool_capabilities())
	if not digging.diggable then return end
	return digging.time, profile.harvests(block, stack:get_name(), actor), math.floor(65535 / math.max(1, digging.wear))
end

-- The slot of the best carried tool for a block, its seconds, and whether the block then drops.
-- One that makes it drop beats a faster one. The seconds are nil if nothing can dig it.
function tools.best(block)
	local slot = inventory.best(function(stack)
		local seconds, harvests = tools.try(stack, block)
		return seconds and (harvests and 1e6 or 0) - seconds
	end)
	local seconds, harvests = tools.try(slot and inventory.ref:get_stack("main", slot) or ItemStack(""), block)
	return slot, seconds, harvests
end

local craftable

-- The tools that can be crafted and that make a block drop, as { item, seconds, uses }.
function tools.harvesting(block)
	craftable = craftable or items.select(minetest.registered_tools, minetest.get_all_craft_recipes)
	local list = {}
	for _, name in ipairs(craftable) do
		local seconds, harvests, uses = tools.try(ItemStack(name), block)
		if harvests then table.insert(list, { item = name, seconds = seconds, uses = uses }) end
	end
	return list
end

-- The plainest tool for a block: the slowest, and a pickaxe if one will do.
function tools.plainest(block)
	local plainest, highest = nil, -1
	for _, tool in ipairs(tools.harvesting(block)) do
		local rank = tool.seconds + minetest.get_item_group(tool.item, "pickaxe") * 1000
		if rank > highest then plainest, highest = tool.item, rank end
	end
	return plainest
end

-- Says that a block needs a tool, and which.
function tools.lack(block)
	local needed = tools.plainest(block)
	local advice = needed and (" It needs %s or better."):format(needed) or ""
	return ("The companion has no tool that digs %s.%s"):format(block, advice)
end

return tools
