-- What the owner says reaches the AI. Nobody else's words do, so nobody else can give it orders.
local use = ...
local owner = use("owner")

local ANSWERS = {
	stop = "Stopped. Rules are held until /tagalong resume.",
	resume = "Rules may fire again.",
}

return function(client)
	minetest.register_on_chat_message(function(name, text)
		if name ~= owner.name or text:sub(1, 1) == "/" then return end
		client.event("chat", { from = name, text = text })
		client.retry_now()
	end)

	minetest.register_chatcommand("tagalong", {
		params = "[stop | resume]",
		description = "Stop the companion and hold its rules, let them run again, or show the connection",
		func = function(name, command)
			if name ~= owner.name then
				return false, "Only the companion's owner may do that. The setting tagalong.owner names them."
			end
			if command ~= "" and not ANSWERS[command] then return false, "Try /tagalong stop or /tagalong resume." end
			if command ~= "" then client.player_command(command) end
			if client.connected then return true, ANSWERS[command] or "Connected to Tagalong." end
			client.retry_now()
			return true, (command == "stop" and "Stopped. " or "") .. "Not connected to Tagalong. Looking for it now."
		end,
	})
end
