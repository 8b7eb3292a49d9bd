local use = ...
local body, goals, walk = use("body/body"), use("walking/goals"), use("walking/walk")
local owner, schema, space = use("owner"), use("schema"), use("world/space")

local function walking()
	return {
		arrival_distance = schema.number(0, 1000),
		pathfind = schema.flag("false walks straight, even into danger"),
		tunnel = schema.TUNNEL,
		spare = schema.SPARE,
	}
end

local function arrival()
	return { position = space.rounded(body.position()) }
end

-- Runs `work` as part of an order, and returns its error instead of raising it. Without LuaJIT,
-- pcall cannot wait for a server step.
local function attempt(order, work)
	local thread = coroutine.create(work)
	local ok, problem = coroutine.resume(thread)
	while coroutine.status(thread) ~= "dead" do ok, problem = coroutine.resume(thread, order.step()) end
	return not ok and problem
end

local actions = {}

actions.move_to = {
	description = "Walk to a place, around lava and long falls, through doors, water and up ladders. " ..
		"Without y, to the ground there.",
	parameters = schema.place(walking()),
	required = { "x", "z" },
	resumable = true,
	run = function(parameters, order)
		local radius, tunnel = parameters.arrival_distance or 0.5, parameters.tunnel
		local goal = parameters.y and goals.near(vector.copy(parameters), radius, tunnel)
			or goals.ground(order, parameters.x, parameters.z, radius, tunnel)
		order.spare = parameters.spare
		if parameters.pathfind == false then walk.straight(order, goal) else walk.to(order, goal) end
		return arrival()
	end,
}

actions.move_to_player = {
	description = "Walk to the owner, even while they move.",
	parameters = walking(),
	resumable = true,
	run = function(parameters, order)
		local player, radius = owner.expect(), parameters.arrival_distance or 2
		order.spare = parameters.spare
		if parameters.pathfind == false then
			walk.straight(order, goals.beside(player, radius))
		else
			walk.to_object(order, player, radius, parameters.tunnel)
		end
		body.face(owner.expect():get_pos())
		return arrival()
	end,
}

actions.follow = {
	description = "Keep near the owner. It waits while they are away, or out of reach (event cannot_follow).",
	parameters = { distance = schema.number(0, 64), max_ydiff = schema.number(0, 64, "Height gap to tolerate") },
	standing = true,
	run = function(parameters, order)
		local distance, height = math.max(1, parameters.distance or 3), parameters.max_ydiff or 2
		owner.expect()
		order.progress(nil, "following")
		local was_blocked = false
		while body.object() do
			local player = owner.player()
			local gap = player and vector.subtract(player:get_pos(), body.position())
			if gap and (math.hypot(gap.x, gap.z) > distance + 1 or math.abs(gap.y) > math.max(height, distance)) then
				local problem = attempt(order, function() walk.to_object(order, player, distance) end)
				body.rest()
				order.progress(nil, problem or "following")
				if problem and not was_blocked and body.exists() then body.report("cannot_follow", { why = problem }) end
				was_blocked = problem
				order.wait(problem and 3 or 0.2)
			elseif gap then
				body.face(player:get_pos())
			end
			order.step()
		end
	end,
}

actions.jump = {
	description = "Jump. x and z, from -1 to 1, give a direction. It does not look first.",
	parameters = { x = schema.number(), z = schema.number(), hold_seconds = schema.number(0, 10, "Ignored") },
	run = function(parameters, order)
		local heading = vector.new(parameters.x or 0, 0, parameters.z or 0)
		heading = vector.multiply(heading, body.SPEED / math.max(1, vector.length(heading)))
		body.drive(heading.x, heading.z)
		body.jump()
		local airborne = 0
		repeat
			airborne = airborne + order.step()
			body.drive(heading.x, heading.z)
		until body.grounded or body.afloat or airborne > 10
		return arrival()
	end,
}

return actions
