-- The engine sends even a request for this machine to the proxy that its environment names, and
-- a mod cannot tell it not to.
local function variable(...)
	for _, name in ipairs({ ... }) do
		if (os.getenv(name) or "") ~= "" then return os.getenv(name), name end
	end
end

local function is_exempt(host)
	for entry in (variable("no_proxy", "NO_PROXY") or ""):gmatch("[^,%s]+") do
		if entry == "*" or entry == host then return true end
	end
end

-- The address to use in place of `url` and, if a proxy will capture that, what to tell the player.
return function(url)
	local host, proxy = url:match("^http://([^:/]+)"), select(2, variable("http_proxy", "all_proxy", "ALL_PROXY"))
	if not (host and proxy) or is_exempt(host) then return url end
	if host == "127.0.0.1" and is_exempt("localhost") then return (url:gsub("127%.0%.0%.1", "localhost", 1)) end
	local advice = "Luanti sends its requests for Tagalong to a proxy, because the environment variable %s is set. " ..
		"Add %s to the environment variable no_proxy, then restart Luanti."
	return url, advice:format(proxy, host)
end
