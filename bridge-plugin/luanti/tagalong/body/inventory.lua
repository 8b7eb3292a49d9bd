-- What the companion carries. An entity has no inventory, so this is a detached one.
local use = ...
local items, owner, storage = use("world/items"), use("owner"), use("body/storage")

local SIZE = 32

local function owner_only(_, list, _, stack, player)
	return owner.is(player) and list == "main" and stack:get_count() or 0
end

local ref = minetest.create_detached_inventory("tagalong", {
	allow_put = owner_only,
	allow_take = owner_only,
	allow_move = function(_, from, _, to, _, count, player)
		return owner.is(player) and from == "main" and to == "main" and count or 0
	end,
}, owner.name or owner.acting_name)
ref:set_size("main", SIZE)
-- Games expect these of a player too.
ref:set_size("hand", 1)
ref:set_size("craft", 9)
for slot, stack in ipairs(storage.saved.inventory or {}) do ref:set_stack("main", slot, stack) end

-- `slot` is what it holds in its hand; nil for the bare hand.
local inventory = { ref = ref, SIZE = SIZE, slot = nil }

function inventory.stacks()
	return ref:get_list("main")
end

-- What it carries, as { item, count }. A used tool also has `wear`, in percent: the mean, if there are several.
function inventory.tally()
	local stacks, worn = inventory.stacks(), {}
	for _, stack in ipairs(stacks) do worn[stack:get_name()] = (worn[stack:get_name()] or 0) + stack:get_wear() end
	local list = items.tally(stacks)
	for _, entry in ipairs(list) do
		if worn[entry.item] > 0 then entry.wear = math.floor(worn[entry.item] / entry.count / 655.36) end
	end
	return list
end

function inventory.hand()
	return ref:get_stack("hand", 1)
end

function inventory.wielded()
	return inventory.slot and ref:get_stack("main", inventory.slot) or ItemStack("")
end

-- The slots that hold an item, or an error if none does.
function inventory.slots_of(item)
	local wanted, slots = items.meaning(item), {}
	for slot, stack in ipairs(inventory.stacks()) do
		if wanted[stack:get_name()] then table.insert(slots, slot) end
	end
	if #slots == 0 then error(("The companion has no %s."):format(item), 0) end
	return slots
end

function inventory.has_free_slot()
	for _, stack in ipairs(inventory.stacks()) do
		if stack:is_empty() then return true end
	end
end

function inventory.wield(item)
	inventory.slot = inventory.slots_of(item)[1]
	return inventory.wielded()
end

-- The slot whose stack has the highest `score`, and that score. The bare hand wins a tie.
function inventory.best(score)
	local best_slot, best_score = nil, score(ItemStack(""))
	for slot, stack in ipairs(inventory.stacks()) do
		local value = not stack:is_empty() and score(stack)
		if value and (not best_score or value > best_score) then best_slot, best_score = slot, value end
	end
	return best_slot, best_score
end

-- Adds a stack, and returns what did not fit. add_item alone would overfill a slot.
function inventory.add(stack)
	local left = ItemStack(stack)
	while not left:is_empty() do
		local refused = ref:add_item("main", left:take_item(left:get_stack_max()))
		if not refused:is_empty() then
			refused:set_count(refused:get_count() + left:get_count())
			return refused
		end
	end
	return left
end

-- Offers up to `count` items from some slots to `accept`, which returns what it leaves.
-- Returns the stacks that it took.
function inventory.hand_over(slots, count, accept)
	local given = {}
	for _, slot in ipairs(slots) do
		local stack = ref:get_stack("main", slot)
		local offer = stack:peek_item(math.min(count, stack:get_count()))
		local taken = offer:is_empty() and 0 or offer:get_count() - accept(ItemStack(offer)):get_count()
		if taken > 0 then table.insert(given, stack:take_item(taken)) end
		ref:set_stack("main", slot, stack)
		count = count - taken
	end
	return given
end

function inventory.show_to(player)
	minetest.show_formspec(player:get_player_name(), "tagalong:inventory", table.concat({
		"size[8,9.2]label[0,0;", minetest.formspec_escape(owner.companion_name), "]",
		"list[detached:tagalong;main;0,0.6;8,4;]list[current_player;main;0,5.2;8,4;]listring[]",
	}))
end

return inventory
