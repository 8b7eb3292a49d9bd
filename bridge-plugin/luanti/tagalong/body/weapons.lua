-- Choosing a weapon, and striking with it.
local use = ...
local body, hands, hunger, inventory = use("body/body"), use("body/hands"), use("body/hunger"), use("body/inventory")

-- VoxeLibre's mobs ignore a second blow within half a second.
local SHORTEST_INTERVAL = 0.55

local weapons = {}

local function interval(capabilities)
	return math.max(SHORTEST_INTERVAL, capabilities.full_punch_interval or 1)
end

-- What is no tool hits as the bare hand does.
local function capabilities_of(stack)
	local is_tool = not stack:is_empty() and stack:get_definition().tool_capabilities
	return (is_tool and stack or inventory.hand()):get_tool_capabilities()
end

local function damage_a_second(stack)
	local capabilities = capabilities_of(stack)
	return ((capabilities.damage_groups or {}).fleshy or 0) / interval(capabilities)
end

-- Whether it carries anything that hits harder than its hand.
function weapons.any()
	return inventory.best(damage_a_second) ~= nil
end

-- Returns the seconds until the next blow has its full force.
function weapons.strike(target)
	inventory.slot = inventory.best(damage_a_second)
	local weapon = inventory.wielded()
	local name, capabilities = weapon:get_name(), capabilities_of(weapon)
	hands.swing(target:get_pos())
	local direction = vector.direction(body.position(), target:get_pos())
	local wear = target:punch(body.object(), interval(capabilities), capabilities, direction) or 0
	-- The engine charges nothing for a mob that keeps its own health.
	local uses = capabilities.punch_attack_uses or 0
	weapon:add_wear(wear == 0 and uses > 0 and math.floor(65535 / uses) or wear)
	if inventory.slot then inventory.ref:set_stack("main", inventory.slot, weapon) end
	if weapon:get_name() ~= name then body.report("tool_broke", { item = name }) end
	hunger.exhaust("ATTACK")
	return interval(capabilities)
end

return weapons
