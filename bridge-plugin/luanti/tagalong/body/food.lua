-- What can be eaten, and what it gives.
local food = {}

local EATING = debug.getinfo(minetest.item_eat(0), "S")

-- A food's value is hidden in the function that item_eat made for it, which hands it to do_item_eat.
local function ask(callback, name)
	local origin = callback and debug.getinfo(callback, "S")
	if not origin or origin.source ~= EATING.source or origin.linedefined ~= EATING.linedefined then return end
	local eat, value, leftover = minetest.do_item_eat, nil, nil
	rawset(minetest, "do_item_eat", function(change, replacement) value, leftover = change, replacement end)
	callback(ItemStack(name), {}, { type = "nothing" })
	rawset(minetest, "do_item_eat", eat)
	return value, leftover
end

local function describe(name)
	local definition = minetest.registered_items[name] or {}
	local groups = definition.groups or {}
	local value, leftover = ask(definition.on_use or definition.on_secondary_use, name)
	value = value or groups.eatable
	if not value then return false end
	local effects = ((rawget(_G, "mcl_hunger") or {}).registered_foods or {})[name]
	local poisonous = value <= 0 or effects and (effects.poisontime or 0) > 0 or name:find("spider_eye")
		or name:find("poison")
	return {
		value = value, leftover = leftover, saturation = definition._mcl_saturation or 0,
		-- What may be eaten on a full stomach is a potion or a treasure.
		everyday = not (poisonous or groups.can_eat_when_full),
	}
end

local known = {}

-- { value, saturation, leftover, everyday }, or false for what is no food.
function food.about(name)
	if known[name] == nil then known[name] = describe(name) end
	return known[name]
end

function food.is_everyday(name)
	return food.about(name) and food.about(name).everyday
end

return food
