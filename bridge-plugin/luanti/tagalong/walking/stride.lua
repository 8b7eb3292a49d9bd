-- Moves the body from one cell to the next.
local use = ...
local body, hands, terrain = use("body/body"), use("body/hands"), use("world/terrain")

local CLOSE, PATIENCE_SECONDS = 0.15, 2

local stride = {}

local function flat_offset(target)
	local position = body.position()
	local x, z = target.x - position.x, target.z - position.z
	return x, z, math.sqrt(x * x + z * z)
end

-- Heads for a point for one server step, and returns its length. `stops` is for a point that it
-- must not pass: a slow step would carry it over the edge beyond.
local last_seconds = 0.1
function stride.towards(order, target, stops)
	local x, z, distance = flat_offset(target)
	local speed = stops and math.min(body.SPEED, distance / last_seconds) or body.SPEED
	if distance < 0.02 then body.drive(0, 0) else body.drive(x / distance * speed, z / distance * speed) end
	last_seconds = math.max(0.01, order.step())
	local left_x, left_z, left = flat_offset(target)
	if left_x * x + left_z * z < 0 and left > (stops and CLOSE or 0.6) then
		local height = math.max(body.position().y, target.y - 0.5)
		body.object():set_pos(vector.new(target.x, height, target.z))
	end
	return math.min(last_seconds, 0.2)
end

local function open_door(from, to, opened)
	for _, cell in ipairs({ to, from }) do
		local kind = terrain.kind(cell)
		local tried = opened[minetest.hash_node_position(cell)]
		if kind.door and kind.name ~= "doors:hidden" and not tried and not terrain.is_protected(cell) then
			opened[minetest.hash_node_position(cell)] = cell
			return hands.activate(cell)
		end
	end
end

-- Shuts the doors in `opened` that it has left behind.
function stride.shut_doors(opened)
	for key, cell in pairs(opened) do
		if select(3, flat_offset(cell)) > 0.84 then
			opened[key] = nil
			if terrain.kind(cell).door then hands.activate(cell) end
		end
	end
end

-- Whether it got there. With `onward`, the path runs straight on, so it need not slow down.
-- `trip` has the `doors` that it has opened, and perhaps `enough()`, which ends the stride early.
function stride.to(order, from, to, onward, trip)
	local spent, blocked = 0, 0
	body.level = to.y
	while spent < PATIENCE_SECONDS + math.abs(to.y - from.y) / 4 do
		if trip.enough and trip.enough() then return false end
		local distance = select(3, flat_offset(to))
		local near_enough = onward and math.min(0.6, CLOSE + body.SPEED * last_seconds) or CLOSE
		if distance <= near_enough and body.cell().y == to.y then return true end
		local seconds = stride.towards(order, to, not onward)
		spent = spent + seconds
		blocked = distance > CLOSE and math.abs(distance - select(3, flat_offset(to))) < 0.01 and blocked + seconds or 0
		if blocked > 0.15 then open_door(from, to, trip.doors) end
		-- From a slab, the next block up is more than a step.
		if blocked > 0.4 and body.grounded then body.jump() end
	end
	return false
end

return stride
