-- The blocks that the companion may dig for an item, and how easy each is to get at.
local use = ...
local built, search = use("world/built"), use("world/search")
local space, terrain = use("world/space"), use("world/terrain")

local MAX_HEIGHT, MAX_CANDIDATES = 5, 2000
-- Most of the time something lies this near, and a small search costs a hundredth of a large one.
local NEAR = 12

local sources = {}

-- Whether blocks of this name can be natural: ground, trees, or plants such as cactus and cane.
function sources.can_be_wild(name, generated)
	local kind = terrain.kinds[name]
	if kind.liquid or name == "air" then return false end
	local grows = generated[name] and generated[name].grows and minetest.registered_nodes[name].is_ground_content
	return kind.ground or kind.trunk or kind.fruit or kind.leaves or grows
end

-- A plant that the terrain does not know is wild unless someone planted it, or it is beside a field.
local function is_wild_plant(cell)
	local kind = terrain.kind(cell)
	if kind.ground or kind.trunk or kind.fruit or kind.leaves or terrain.is_protected(cell) then return false end
	local root = vector.new(cell)
	while terrain.at(root.x, root.y - 1, root.z) == kind do root.y = root.y - 1 end
	for _, side in ipairs(space.SIDES) do
		local ground = vector.offset(root, side.x, -1, side.z)
		if minetest.get_item_group(terrain.kind(ground).name, "soil") > 1 then return false end
		if side.y >= 0 and terrain.kind(vector.add(cell, side)).liquid then return false end
	end
	return not built.by_someone(root)
end

local function within_reach_of_ground(cell)
	for y = cell.y - 1, cell.y - MAX_HEIGHT - 1, -1 do
		local kind = terrain.at(cell.x, y, cell.z)
		if (kind.solid or kind.liquid) and not (kind.trunk or kind.leaves) then return true end
	end
end

local function is_exposed(cell)
	for _, side in ipairs(space.SIDES) do
		if not terrain.kind(vector.add(cell, side)).solid then return true end
	end
end

-- What keeps the companion from one block keeps it from the rest of that tree or seam.
local function is_beside_any(cell, others)
	for _, other in ipairs(others) do
		if (cell.x - other.x) ^ 2 + ((cell.y - other.y) / 3) ^ 2 + (cell.z - other.z) ^ 2 < 9 then return true end
	end
end

local function rank(order, wish, range)
	local names, ranked, centre = {}, {}, wish.centre
	for name in pairs(wish.yields) do table.insert(names, name) end
	for _, block in ipairs((search.nearest(order, centre, range, names, range > NEAR and MAX_CANDIDATES or 300))) do
		local cell, distance, last = block.position, math.sqrt(block.squared), ranked[wish.limit]
		if last and distance >= last.effort then break end
		local allowed = not is_beside_any(cell, wish.avoid) and (terrain.is_free_to_dig(cell) or is_wild_plant(cell))
		if allowed and not built.is_scaffold(cell) and within_reach_of_ground(cell) then
			local climb = math.max(0, centre.y - cell.y - 1, cell.y - centre.y - MAX_HEIGHT)
			local luck = math.max(0, 1 / wish.yields[block.name] - 1)
			local effort = distance + (is_exposed(cell) and 0 or 6) + climb * 2 + math.min(luck, 20)
			local place = #ranked + 1
			while place > 1 and ranked[place - 1].effort > effort do place = place - 1 end
			table.insert(ranked, place, { cell = cell, effort = effort })
			ranked[wish.limit + 1] = nil
		end
		order.breathe()
	end
	return ranked
end

-- Up to `limit` cells within `range` of `centre`, easiest first, and none beside those in `avoid`.
-- `yields` says, by block, how many of the item it drops.
function sources.easiest(order, wish)
	local ranked = rank(order, wish, math.min(NEAR, wish.range))
	local last = ranked[wish.limit]
	if wish.range > NEAR and not (last and last.effort < NEAR * 2) then ranked = rank(order, wish, wish.range) end
	for i, entry in ipairs(ranked) do ranked[i] = entry.cell end
	return ranked
end

return sources
