-- Chat reaches the AI, marked by whether the owner said it, so that nobody else gives it orders.
local use = ...
local owner = use("owner")

local ANSWERS = {
	stop = "Stopped. The AI's orders are refused, and rules are held, until /tagalong resume.",
	resume = "The AI and the rules may act again.",
}

local function is_heard(name)
	if name == owner.name then return true end
	return minetest.settings:get_bool("tagalong.hear_others", true) and minetest.check_player_privs(name, "shout")
end

-- `advice` is what may keep the mod from connecting.
return function(client, advice)
	minetest.register_on_chat_message(function(name, text)
		if text:sub(1, 1) == "/" or not is_heard(name) then return end
		client.event("chat", { from = name, text = text, owner = name == owner.name })
		if name == owner.name then client.retry_now() end
	end)

	minetest.register_chatcommand("tagalong", {
		params = "[stop | resume]",
		description = "Stop the companion, let it move again, or show the connection",
		func = function(name, command)
			if name ~= owner.name then
				return false, "Only the companion's owner may do that. The setting tagalong.owner names them."
			end
			if command ~= "" and not ANSWERS[command] then return false, "Try /tagalong stop or /tagalong resume." end
			if command ~= "" then client.player_command(command) end
			if client.connected then return true, ANSWERS[command] or "Connected to Tagalong." end
			client.retry_now()
			local stopped = command == "stop" and "Stopped. " or ""
			return true, stopped .. "Not connected to Tagalong. " .. (advice or "Looking for it now.")
		end,
	})
end
