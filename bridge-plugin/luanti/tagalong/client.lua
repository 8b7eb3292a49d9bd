-- A Luanti client for Tagalong's native protocol. It needs no other file: copy it into your mod.
-- MIT licence.
--
--   local client = dofile(path .. "/client.lua")({
--     http = minetest.request_http_api(),  -- only works at the top level of init.lua
--     name = "my_game",                    -- optional: version, url, longest_pause, world, events, items()
--     state_names = { "health" },
--     state = function() return { health = 20 } end,  -- a fresh table each time
--     actions = {
--       ring = {
--         description = "Ring the bell.",
--         parameters = { times = { type = "integer" } },
--         required = { "times" },          -- and any flags, such as read_only = true
--         run = function(parameters, order) return { rung = parameters.times } end,
--       },
--     },
--   })
--
-- `run` is a coroutine. What it returns is the result, and error("why", 0) fails the order.

local REPORT_SECONDS, HEARTBEAT_SECONDS, POLL_SECONDS = 0.2, 0.7, 25
local SLICE_SECONDS = 0.01
local MAX_WAITING, MAX_BYTES = 1000, 4 * 1024 * 1024
local FLAGS = { "read_only", "concurrent", "resumable", "standing", "dangerous" }

local function now()
	return minetest.get_us_time() / 1e6
end

local RUN = minetest.sha1(os.time() .. now() .. tostring({})):sub(1, 16)
-- write_json cannot write [], so this text stands in for it until the JSON is made.
local EMPTY_LIST = "empty" .. minetest.sha1(RUN)

local function encode(data)
	local json, problem = minetest.write_json(data)
	if not json then return nil, problem end
	if #json > MAX_BYTES then return nil, "it is over 4 MiB" end
	return (json:gsub('"' .. EMPTY_LIST .. '"', "[]"))
end

local function same(a, b)
	if type(a) ~= "table" or type(b) ~= "table" then return a == b end
	for key, value in pairs(a) do
		if not same(value, b[key]) then return false end
	end
	for key in pairs(b) do
		if a[key] == nil then return false end
	end
	return true
end

local function changes(old, new)
	local patch, remove = {}, {}
	for name, value in pairs(new) do
		if not same(value, old[name]) then patch[name] = value end
	end
	for name, value in pairs(old) do
		-- The bridge merges objects, so one that is to be replaced is removed first.
		if new[name] == nil or (patch[name] and type(value) == "table") then table.insert(remove, name) end
	end
	return { patch = patch, remove = remove }
end

local function declare(actions)
	local list = {}
	for name, action in pairs(actions) do
		local schema = { type = "object", properties = action.parameters, required = action.required }
		local entry = { name = name, description = action.description, schema = schema }
		for _, flag in ipairs(FLAGS) do entry[flag] = action[flag] end
		table.insert(list, entry)
	end
	table.sort(list, function(a, b) return a.name < b.name end)
	return list
end

-- What `run` is given as `order`.
local function new_order(request)
	-- `age` is in the game's seconds, which stand still while it is paused.
	local order = { request = request, cleanups = {}, age = 0 }
	-- Waits for the next server step, and returns its length in seconds.
	order.step = coroutine.yield
	function order.wait(seconds)
		while seconds > 0 do seconds = seconds - order.step() end
	end
	-- Call this often in a long computation, so that the server keeps its pace.
	function order.breathe()
		if now() - order.resumed_at > SLICE_SECONDS then order.step() end
	end
	function order.progress(fraction, message)
		order.report = { id = request.id, fraction = fraction, message = message }
	end
	-- Runs `cleanup` when the order ends: done, failed or cancelled.
	function order.finally(cleanup)
		table.insert(order.cleanups, 1, cleanup)
	end
	-- Marks a table in the result as a list, so that it arrives as [] when empty.
	function order.list(items)
		return #items > 0 and items or EMPTY_LIST
	end
	return order
end

return function(options)
	local http, url = options.http, (options.url or "http://127.0.0.1:8765"):gsub("/+$", "")
	local client = { connected = false }
	local epoch, ack, seq = "", 0, 0
	local orders, waiting = {}, {}
	local batch -- numbered lines, posted again and again until the bridge confirms them
	local told -- the state as the bridge has it; nil until the hello
	local polling, posting -- the open requests
	local read_at, posted_at, retry_at, pause = 0, 0, 0, 0

	local function queue(kind, data)
		if #waiting >= MAX_WAITING and kind ~= "order_result" then return nil, "too many messages wait" end
		local json, problem = encode(data)
		if json then table.insert(waiting, { kind = kind, json = json, at = now() }) end
		return json, problem
	end

	local function finish(order, outcome)
		order.ended, outcome.id = true, order.request.id
		for _, cleanup in ipairs(order.cleanups) do pcall(cleanup) end
		local sent, problem = queue("order_result", outcome)
		if sent then return end
		queue("order_result", { id = outcome.id, success = false, error = "Cannot send the result: " .. problem })
	end

	local function advance(order, seconds)
		if order.cancelled then return finish(order, { success = false, cancelled = true }) end
		order.resumed_at, order.age = now(), order.age + seconds
		local ok, value = coroutine.resume(order.thread, seconds)
		if not ok then
			finish(order, { success = false, error = tostring(value) })
		elseif coroutine.status(order.thread) == "dead" then
			finish(order, { success = true, result = value })
		end
	end

	local handlers = {}

	function handlers.order(request)
		local order = new_order(request)
		order.thread = coroutine.create(function()
			local action = options.actions[request.action] or error("There is no such action.", 0)
			return action.run(table.copy(request.parameters or {}), order)
		end)
		table.insert(orders, order)
	end

	function handlers.cancel(data)
		for _, order in ipairs(orders) do
			if order.request.id == data.id then order.cancelled = true end
		end
	end

	local function begin_epoch(data)
		epoch, ack, batch, told = data.epoch, 0, nil, nil
		-- What was said long before anyone listened must not arrive as news.
		while waiting[1] and now() - waiting[1].at > 5 do table.remove(waiting, 1) end
	end

	local function receive(body)
		for line in body:gmatch("[^\n]+") do
			local message = minetest.parse_json(line)
			if type(message) ~= "table" or type(message.data) ~= "table" then return end
			if message.type == "epoch" then return begin_epoch(message.data) end
			if message.seq > ack then
				ack = message.seq
				if handlers[message.type] then handlers[message.type](message.data) end
			end
		end
	end

	local function number(kind, json)
		seq = seq + 1
		return ('{"type":"%s","seq":%d,"data":%s}\n'):format(kind, seq, json)
	end

	local function hello(state)
		local running = {}
		for i, order in ipairs(orders) do running[i] = order.request end
		return {
			protocol = 1, name = options.name, version = options.version, actions = declare(options.actions),
			state_names = options.state_names, state = state, running = running,
			world = options.world, events = options.events, items = options.items and options.items(),
		}
	end

	-- State goes first, so that whoever waited for a result reads what the order changed.
	local function next_batch()
		if told and #waiting == 0 and now() - read_at < REPORT_SECONDS then return end
		read_at = now()
		for _, order in ipairs(orders) do
			if order.report then queue("progress", order.report) end
			order.report = nil
		end
		local state = options.state and options.state() or {}
		if same(told, state) and #waiting == 0 and now() - posted_at < HEARTBEAT_SECONDS then return end
		local json = assert(encode(told and changes(told, state) or hello(state)))
		local lines, bytes = { number(told and "state_update" or "hello", json) }, 0
		while waiting[1] and bytes < MAX_BYTES do
			local message = table.remove(waiting, 1)
			table.insert(lines, number(message.kind, message.json))
			bytes = bytes + #message.json
		end
		told, posted_at = state, now()
		return table.concat(lines)
	end

	local function request(path, body)
		return { epoch = epoch, handle = http.fetch_async({
			url = ("%s%sgame=%s&epoch=%s&ack=%d"):format(url, path, RUN, epoch, ack),
			method = body and "POST" or "GET", data = body, timeout = body and 10 or POLL_SECONDS + 10,
			extra_headers = { "Content-Type: application/x-ndjson", "Expect:" }, quiet = true,
		}) }
	end

	local function back_off()
		pause = math.min(options.longest_pause or 1, pause * 2 + 0.02)
		retry_at = now() + pause
	end

	-- Whether a request has ended and, if its reply counts, the body.
	local function collect(open)
		local reply = open and http.fetch_async_get(open.handle)
		if not (reply and reply.completed) then return false end
		if open.epoch ~= epoch then return true end
		client.connected = reply.succeeded and reply.code == 200
		if client.connected then pause = 0 else back_off() end
		return true, client.connected and reply.data or nil
	end

	local function listen()
		local posted, confirmation = collect(posting)
		if posted then posting = nil end
		if confirmation and confirmation:find('"ok"') then batch = nil end
		if confirmation then receive(confirmation) end
		local polled, messages = collect(polling)
		if polled then polling = nil end
		if messages then receive(messages) end
	end

	-- The POST goes first: behind an open poll, the engine may leave a new request for 100 ms.
	local function speak()
		if now() < retry_at then return end
		if not posting and epoch ~= "" and (client.connected or polling) then
			batch = batch or next_batch()
			posting = batch and request("/message?", batch)
		end
		polling = polling or request(("/poll?timeout=%d&"):format(client.connected and POLL_SECONDS or 0))
	end

	local last_problem
	local function guarded(work)
		local ok, problem = pcall(work)
		if ok or problem == last_problem then return end
		last_problem = problem
		minetest.log("error", "[tagalong client] " .. tostring(problem))
	end

	minetest.register_globalstep(function(seconds)
		guarded(listen)
		local unfinished = {}
		for _, order in ipairs(orders) do
			advance(order, seconds)
			if not order.ended then table.insert(unfinished, order) end
		end
		orders = unfinished
		guarded(speak)
	end)

	minetest.register_on_shutdown(function()
		if client.connected then request("/message?", (batch or "") .. number("bye", "{}")) end
	end)

	function client.event(name, data)
		queue("event", { name = name, data = data })
	end

	function client.log(level, message)
		queue("log", { level = level, message = message })
	end

	-- "stop" or "resume", from the owner only. Stopping works even with no bridge to hear it.
	function client.player_command(command)
		queue("player_command", { command = command })
		for _, order in ipairs(orders) do order.cancelled = order.cancelled or command == "stop" end
	end

	-- Ends the pause after a failed request.
	function client.retry_now()
		retry_at = 0
	end

	return client
end
