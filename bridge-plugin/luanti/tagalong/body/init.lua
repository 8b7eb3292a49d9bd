-- Starts the companion and connects it. `topics` names further files in actions/.
local use = ...
local owner = use("owner")

local DEFAULT_URL, CONNECT_SECONDS = "http://127.0.0.1:8765", 5
local EVENTS = { "chat", "cannot_follow", "died", "tool_broke", "interrupt", "interrupt:damage", "interrupt:died" }

-- Tells the log and the owner what keeps the mod from connecting, for as long as it does.
local function advise(advice, is_connected)
	minetest.log("warning", advice)
	minetest.register_on_joinplayer(function(player)
		if not owner.is(player) then return end
		minetest.after(CONNECT_SECONDS, function()
			if not is_connected() then minetest.chat_send_player(owner.name, advice) end
		end)
	end)
end

local function load_actions(topics)
	local body, actions = use("body/body"), {}
	for _, topic in ipairs({ "life", "move", "fight", "safety", unpack(topics) }) do
		for name, action in pairs(use("actions/" .. topic)) do
			local run = action.run
			function action.run(parameters, order)
				if not (action.read_only or action.concurrent) then order.finally(body.rest) end
				return run(parameters, order)
			end
			actions[name] = action
		end
	end
	return actions
end

local function item_names()
	return use("world/items").select(minetest.registered_items, function() return true end)
end

-- Before 5.16 the engine prints each failed request in a singleplayer's chat, unless told not to.
local function failures_show()
	local minor = tonumber(minetest.get_version().string:match("^5%.(%d+)")) or math.huge
	local chat_log_level = minetest.settings:get("chat_log_level")
	return minetest.is_singleplayer() and minor < 16 and chat_log_level ~= "none" and chat_log_level ~= ""
end

return function(http, topics)
	use("world/built")
	if not http then
		return advise("Tagalong cannot connect: add tagalong to the setting secure.http_mods, then restart.", function() end)
	end

	local state, url, advice = use("state"), use("proxy")(minetest.settings:get("tagalong.url") or DEFAULT_URL)
	local client = use("client")({
		http = http,
		longest_pause = failures_show() and 120 or 1,
		url = url,
		name = "luanti",
		version = minetest.get_version().string,
		world = use("body/storage").world_id(),
		events = EVENTS,
		items = item_names,
		state_names = state.names,
		state = state.read,
		actions = load_actions(topics),
	})

	use("body/body").report = client.event
	use("chat")(client, advice)
	if advice then advise(advice, function() return client.connected end) end
end
