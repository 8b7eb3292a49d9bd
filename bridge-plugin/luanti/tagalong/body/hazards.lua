-- The engine spares entities from falls, lava and drowning. These are its rules for players.
local use = ...
local body, terrain = use("body/body"), use("world/terrain")

local SAFE_LANDING_SPEED = 14

local hazards = {}

local function definition_at(position)
	return minetest.registered_nodes[minetest.get_node(position).name] or {}
end

-- A fall is judged by its height, since a slow server step overstates the speed.
local highest

local function land(position)
	if body.afloat then
		highest = nil
	elseif not body.grounded then
		highest = math.max(highest or position.y, position.y)
	elseif highest then
		local floor = minetest.get_node(vector.offset(position, 0, -0.1, 0)).name
		local hardness = 1 + minetest.get_item_group(floor, "fall_damage_add_percent") / 100
		local speed = math.sqrt(2 * body.GRAVITY * math.max(0, highest - position.y))
		highest = nil
		body.hurt(speed * hardness - SAFE_LANDING_SPEED + 0.5, "a fall")
	end
end

-- The most harmful block that the body is in or on, if any.
function hazards.touching()
	local position, worst = body.position(), nil
	for _, height in ipairs({ -0.2, 0.1, body.EYE_HEIGHT }) do
		local kind = terrain.kind(vector.offset(position, 0, height, 0))
		local touches = kind.harmful and (height > 0 or kind.solid)
		if touches and (not worst or kind.damage > worst.damage) then worst = kind end
	end
	return worst
end

local function burn()
	local kind = hazards.touching()
	if kind then body.hurt(kind.damage, kind.name) end
end

local function breathe()
	local drowning = definition_at(body.eye()).drowning or 0
	body.oxygen = math.max(0, math.min(body.MAX_OXYGEN, body.oxygen + (drowning > 0 and -1 or 4)))
	if body.oxygen == 0 then body.hurt(drowning, "drowning") end
end

local TIMED = { { every = 1, due = 1, apply = burn }, { every = 2, due = 2, apply = breathe } }

minetest.register_globalstep(function(seconds)
	if body.exists() then land(body.position()) else highest = nil end
	for _, hazard in ipairs(TIMED) do
		hazard.due = hazard.due - seconds
		if hazard.due <= 0 and body.exists() then
			hazard.due = hazard.every
			hazard.apply()
		end
	end
end)

return hazards
