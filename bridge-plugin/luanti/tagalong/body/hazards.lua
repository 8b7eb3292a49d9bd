-- The engine spares entities from falls, lava and drowning. These are its rules for players.
local use = ...
local body = use("body/body")

local SAFE_LANDING_SPEED = 14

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

local function burn(position)
	local feet, head = definition_at(vector.offset(position, 0, 0.1, 0)), definition_at(body.eye())
	local worst = (head.damage_per_second or 0) > (feet.damage_per_second or 0) and head or feet
	body.hurt(worst.damage_per_second or 0, worst.name)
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
			hazard.apply(body.position())
		end
	end
end)

return true
