-- Finds the nearest blocks of some kinds, a slice of the map at a time.
local use = ...
local area = use("world/area")

local buffer = {}

-- Calls visit(name, x, y, z, squared distance) for each block in range that has one of the names.
local function each_block(order, centre, range, names, visit)
	area.load(order, centre, range)
	local wanted = {}
	for _, name in ipairs(names) do wanted[minetest.get_content_id(name)] = name end
	local low, high = vector.subtract(centre, range), vector.add(centre, range)
	local cx, cy, cz = centre.x, centre.y, centre.z

	for bottom = math.floor(low.y / 16) * 16, high.y, 16 do
		local map = minetest.get_voxel_manip()
		local from, to = map:read_from_map(vector.new(low.x, bottom, low.z), vector.new(high.x, bottom, high.z))
		local ids, layout = map:get_data(buffer), VoxelArea:new({ MinEdge = from, MaxEdge = to })
		for z = low.z, high.z do
			for y = from.y, to.y do
				local row, aside = layout:index(low.x, y, z) - low.x, (y - cy) ^ 2 + (z - cz) ^ 2
				local half = aside <= range * range and math.floor(math.sqrt(range * range - aside)) or -1
				for x = cx - half, cx + half do
					local name = wanted[ids[row + x]]
					if name then visit(name, x, y, z, aside + (x - cx) ^ 2) end
				end
			end
		end
		order.breathe()
	end
end

local function keep_nearest(found, limit)
	table.sort(found, function(a, b) return a.squared < b.squared end)
	for i = #found, limit + 1, -1 do found[i] = nil end
end

local search = {}

-- Up to `limit` of { name, position, squared }, nearest first, and how many there are in range.
function search.nearest(order, centre, range, names, limit)
	local found, total, worst = {}, 0, math.huge
	each_block(order, vector.round(centre), range, names, function(name, x, y, z, squared)
		total = total + 1
		if squared >= worst then return end
		found[#found + 1] = { name = name, position = vector.new(x, y, z), squared = squared }
		if #found > limit * 4 then
			keep_nearest(found, limit)
			worst = found[limit].squared
		end
	end)
	keep_nearest(found, limit)
	return found, total
end

-- By name, the position of the nearest block that has it.
function search.nearest_of_each(order, centre, range, names)
	local nearest, distances = {}, {}
	each_block(order, vector.round(centre), range, names, function(name, x, y, z, squared)
		if squared < (distances[name] or math.huge) then nearest[name], distances[name] = { x = x, y = y, z = z }, squared end
	end)
	return nearest
end

return search
