-- Starts the companion and connects it. `topics` names further files in actions/.
local use = ...

return function(http, topics)
	local owner = use("owner")
	use("world/built")

	if not http then
		local advice = "Tagalong cannot connect: add tagalong to the setting secure.http_mods, then restart."
		minetest.log("warning", advice)
		minetest.register_on_joinplayer(function(player)
			if owner.is(player) then minetest.chat_send_player(owner.name, advice) end
		end)
		return
	end

	local body, state = use("body/body"), use("state")

	local actions = {}
	for _, topic in ipairs({ "life", "move", "fight", unpack(topics) }) do
		for name, action in pairs(use("actions/" .. topic)) do
			local run = action.run
			function action.run(parameters, order)
				if not (action.read_only or action.concurrent) then order.finally(body.rest) end
				return run(parameters, order)
			end
			actions[name] = action
		end
	end

	-- Before 5.16 the engine prints each failed request in a singleplayer's chat, unless told not to.
	local minor = tonumber(minetest.get_version().string:match("^5%.(%d+)")) or math.huge
	local chat_log_level = minetest.settings:get("chat_log_level")
	local failures_show = minetest.is_singleplayer() and minor < 16
		and chat_log_level ~= "none" and chat_log_level ~= ""

	local client = use("client")({
		http = http,
		longest_pause = failures_show and 120 or 1,
		url = minetest.settings:get("tagalong.url"),
		name = "luanti",
		version = minetest.get_version().string,
		state_names = state.names,
		state = state.read,
		actions = actions,
	})

	body.report = client.event
	use("chat")(client)
	use("body/hazards")
end
