-- Runs the Lua that a test leaves in the world folder. It shares no code with the mod under test.
local folder = minetest.get_worldpath()

-- `clock` counts the seconds of game time.
local probe = { clock = 0, protected = {}, said = {}, heard = {}, cost = { steps = 0, microseconds = 0, worst = 0 } }

function probe.companion()
	for _, entity in pairs(minetest.luaentities) do
		if entity.name == "tagalong:companion" and entity.object:get_pos() then return entity.object end
	end
end

function probe.bag()
	return minetest.get_inventory({ type = "detached", name = "tagalong" })
end

function probe.counts(inventory, list)
	local counts = { [""] = 0 }
	for _, stack in ipairs(inventory:get_list(list or "main")) do
		counts[stack:get_name()] = (counts[stack:get_name()] or 0) + stack:get_count()
	end
	return counts
end

function probe.fill(x1, y1, z1, x2, y2, z2, name, param2)
	minetest.load_area(vector.new(x1, y1, z1), vector.new(x2, y2, z2))
	for x = x1, x2 do
		for y = y1, y2 do
			for z = z1, z2 do minetest.set_node(vector.new(x, y, z), { name = name, param2 = param2 }) end
		end
	end
end

function probe.node(x, y, z)
	minetest.load_area(vector.new(x, y, z))
	return minetest.get_node(vector.new(x, y, z)).name
end

function probe.emerge(low, high)
	probe.emerged = false
	minetest.emerge_area(low, high, function(_, _, remaining) probe.emerged = remaining == 0 end)
end

-- Protection as the areas mod does it: a place belongs to one name.
rawset(minetest, "is_protected", function(position, name)
	local holder = probe.protected[minetest.pos_to_string(position)]
	return holder ~= nil and holder ~= name
end)

local send_all = minetest.chat_send_all
rawset(minetest, "chat_send_all", function(text)
	table.insert(probe.said, text)
	send_all(text)
end)

-- Ahead of the engine's own listener, which keeps commands to itself.
minetest.register_on_chat_message(function(_, text) table.insert(probe.heard, text) end)
table.insert(minetest.registered_on_chat_messages, 1, table.remove(minetest.registered_on_chat_messages))

-- Minetest Game has no mobs. This one is marked as Mobs Redo marks its monsters.
minetest.register_entity("probe:monster", {
	initial_properties = { hp_max = 12, static_save = false },
	type = "monster",
})

minetest.register_craftitem("probe:faulty", { on_use = function() error("a bug in another mod") end })

-- Times every callback that the mod has in a server step. The clock also counts what other programs
-- take of a busy machine, and processor time what other threads take, so the lesser is the nearer.
local this_step = 0
local function timed(callback)
	return function(...)
		local start, processor = minetest.get_us_time(), os.clock()
		callback(...)
		this_step = this_step + math.min(minetest.get_us_time() - start, (os.clock() - processor) * 1e6)
	end
end
for i, callback in ipairs(minetest.registered_globalsteps) do
	local origin = minetest.callback_origins[callback]
	if origin.mod == "tagalong" then
		rawset(minetest.registered_globalsteps, i, timed(callback))
		rawset(minetest.callback_origins, minetest.registered_globalsteps[i], origin)
	end
end
for name, entity in pairs(minetest.registered_entities) do
	if name:find("^tagalong:") then entity.on_step = timed(entity.on_step) end
end

local scope = setmetatable(probe, { __index = _G })

minetest.register_globalstep(function(seconds)
	probe.clock = probe.clock + seconds
	local cost = probe.cost
	cost.steps, cost.microseconds = cost.steps + 1, cost.microseconds + this_step
	cost.worst, this_step = math.max(cost.worst, this_step), 0
	if rawget(probe, "each_step") then probe.each_step() end

	local file = io.open(folder .. "/question.lua")
	if not file then return end
	local code = file:read("*a")
	file:close()
	os.remove(folder .. "/question.lua")
	local ok, value = pcall(function() return setfenv(assert(loadstring(code)), scope)() end)
	minetest.safe_file_write(folder .. "/answer.json", minetest.write_json({ ok = ok, value = value }) or '{"ok":true}')
end)
