-- Eating. VoxeLibre keeps hunger only for players, so there the companion keeps its own, by the
-- game's figures. Elsewhere food heals.
local use = ...
local actor, body, food, hands = use("body/actor"), use("body/body"), use("body/food"), use("body/hands")
local inventory, storage = use("body/inventory"), use("body/storage")

local MAX, FED, EAT_SECONDS = 20, 2, 1.6

local rules = rawget(_G, "mcl_hunger")

local stomach = storage.saved.stomach or {}
storage.kept.stomach = stomach

local hunger = { MAX = MAX }

local function refill()
	stomach.hunger, stomach.saturation, stomach.exhaustion = 0, rules and rules.SATURATION_INIT or 0, 0
end
if not stomach.hunger then refill() end

-- From 0 to MAX, which is starving. nil in a game without hunger.
function hunger.level()
	local active = rules and minetest.settings:get_bool("enable_damage")
		and minetest.settings:get_bool("mcl_enable_hunger", true)
	return active and stomach.hunger or nil
end

-- `effort` is ATTACK, DAMAGE, DIG, JUMP or REGEN.
function hunger.exhaust(effort)
	if not hunger.level() then return end
	stomach.exhaustion = stomach.exhaustion + rules["EXHAUST_" .. effort]
	if stomach.exhaustion < rules.EXHAUST_LVL then return end
	stomach.exhaustion = 0
	if stomach.saturation == 0 then stomach.hunger = math.min(MAX, stomach.hunger + 1) end
	stomach.saturation = math.max(0, stomach.saturation - 1.5)
end

function hunger.is_food(name)
	return food.about(name) ~= false
end

-- How much good food would do it now.
function hunger.appetite()
	return hunger.level() or body.MAX_HEALTH - body.object():get_hp()
end

-- Whether a meal is due: to heal, or before hunger stops it healing.
function hunger.is_pressing()
	local hurt = body.object():get_hp() < body.MAX_HEALTH * 0.75
	if not hunger.level() then return hurt end
	return hunger.level() > (hurt and 0 or 6)
end

function hunger.eat(order, name)
	local stack, about = inventory.wield(name), food.about(name)
	local on_use = stack:get_definition().on_use
	if on_use then
		local left = on_use(stack, actor, { type = "nothing" })
		return left and actor:set_wielded_item(left)
	end
	if hunger.level() == 0 then error("The companion is not hungry.", 0) end
	order.wait(EAT_SECONDS)
	stack = inventory.wield(name)
	stack:take_item()
	actor:set_wielded_item(stack)
	if about.leftover then hands.keep(ItemStack(about.leftover)) end
	if not hunger.level() then return actor:set_hp(actor:get_hp() + about.value) end
	stomach.hunger = math.max(0, stomach.hunger - about.value)
	stomach.saturation = math.min(MAX - stomach.hunger, stomach.saturation + about.saturation)
end

local waited = 0

minetest.register_globalstep(function(seconds)
	if not (hunger.level() and body.exists()) then return end
	local health = body.object():get_hp()
	local brimming = stomach.hunger == 0 and stomach.saturation > 0
	waited = waited + seconds
	if waited < (brimming and 0.5 or 4) then return end
	waited = 0
	if stomach.hunger <= FED and health < body.MAX_HEALTH then
		body.object():set_hp(health + 1)
		hunger.exhaust("REGEN")
	elseif stomach.hunger == MAX and health > 1 then
		body.hurt(1, "starving")
	end
end)

minetest.register_on_dignode(function(_, _, digger)
	if digger == actor then hunger.exhaust("DIG") end
end)
body.on("jump", function() hunger.exhaust("JUMP") end)
body.on("hurt", function() hunger.exhaust("DAMAGE") end)
body.on("death", refill)

return hunger
