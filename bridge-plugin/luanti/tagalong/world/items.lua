-- Item names as an AI or a recipe writes them.
local items = {}

local function in_groups(name, groups)
	for group in groups:gmatch("[^,]+") do
		if minetest.get_item_group(name, group) == 0 then return false end
	end
	return true
end

-- The sorted names among `definitions` that pass `test`.
function items.select(definitions, test)
	local names = {}
	for name in pairs(definitions) do
		if name ~= "" and name ~= "ignore" and test(name) then table.insert(names, name) end
	end
	table.sort(names)
	return names
end

-- What players call these, whatever the tree.
local WORDS = { log = "group:tree", plank = "group:wood" }

-- The name that the game shows, in English: "iron_pickaxe" for mcl_tools:pick_iron.
local function title(name)
	local line = (minetest.registered_items[name].description or ""):match("[^\n]*")
	return (line:gsub("\27%b()", ""):gsub("\27.", ""):lower():gsub(" ", "_"))
end

local function by_name(text)
	local exact = minetest.registered_aliases[text] or text
	if minetest.registered_items[exact] then return { exact } end
	local groups, plain = text:match("^group:(.+)"), text:lower():gsub(" ", "_")
	return items.select(minetest.registered_items, function(name)
		if groups then return in_groups(name, groups) end
		return name == plain or name:match(":(.*)") == plain
	end)
end

-- The names that "default:apple", "apple", "group:wood", "Steel Pickaxe" or "logs" can mean. Perhaps none.
function items.lookup(text)
	local plain = text:lower():gsub(" ", "_")
	for _, word in ipairs({ text, plain:match("^(.+)s$") or plain .. "s", plain:match("^(.+)es$") }) do
		local names, lowered = by_name(WORDS[word] or word), word:lower():gsub(" ", "_")
		if #names > 0 then return names end
		names = items.select(minetest.registered_items, function(name) return title(name) == lowered end)
		if #names > 0 then return names end
	end
	return {}
end

-- Like lookup, but as a set too, and an error with near names when there is none.
function items.meaning(text)
	local names = items.lookup(text)
	if #names > 0 then return table.key_value_swap(names), names end
	local word = text:lower():match("[^:]*$"):gsub(" ", "_")
	local function known(test)
		return items.select(minetest.registered_items, function(name)
			local hidden = minetest.get_item_group(name, "not_in_creative_inventory") > 0 or title(name) == ""
			return not hidden and test(name)
		end)
	end
	-- The last word says what kind of thing it is: "iron pickaxe" is nearer a steel one than an iron lump.
	local kind = "_" .. word:match("[^_]*$")
	local near = known(function(name) return ("_" .. title(name)):sub(-#kind) == kind end)
	for length = math.min(#word, 20), 3, -1 do
		if #near > 0 then break end
		near = known(function(name) return name:find(word:sub(1, length), 1, true) end)
	end
	table.sort(near, function(a, b) return #a < #b or (#a == #b and a < b) end)
	local hint = #near > 0 and " Near names: " .. table.concat(near, ", ", 1, math.min(#near, 8)) .. "." or ""
	error(("No item is called %s.%s"):format(text, hint), 0)
end

-- Stacks as a list of { item, count }, one entry an item.
function items.tally(stacks)
	local list, entries = {}, {}
	for _, stack in ipairs(stacks) do
		local name = stack:get_name()
		if name ~= "" and not entries[name] then
			entries[name] = { item = name, count = 0 }
			table.insert(list, entries[name])
		end
		if name ~= "" then entries[name].count = entries[name].count + stack:get_count() end
	end
	return list
end

return items
