-- Finds the nearest blocks of some kinds, a slice of the map at a time.
local use = ...
local area = use("world/area")

local buffer = {}

local function keep_nearest(found, limit)
	table.sort(found, function(a, b) return a.squared < b.squared end)
	for i = #found, limit + 1, -1 do found[i] = nil end
end

-- Returns up to `limit` of { name, position }, nearest first, and how many there are in range.
return function(order, centre, range, names, limit)
	centre = vector.round(centre)
	area.load(order, centre, range)
	local wanted = {}
	for _, name in ipairs(names) do wanted[minetest.get_content_id(name)] = name end
	local found, total, worst = {}, 0, math.huge
	local low, high = vector.subtract(centre, range), vector.add(centre, range)

	for bottom = math.floor(low.y / 16) * 16, high.y, 16 do
		local map = minetest.get_voxel_manip()
		local from, to = map:read_from_map(vector.new(low.x, bottom, low.z), vector.new(high.x, bottom, high.z))
		local ids, layout = map:get_data(buffer), VoxelArea:new({ MinEdge = from, MaxEdge = to })
		for z = low.z, high.z do
			for y = from.y, to.y do
				local row = layout:index(low.x, y, z) - low.x
				for x = low.x, high.x do
					local name = wanted[ids[row + x]]
					local squared = name and (x - centre.x) ^ 2 + (y - centre.y) ^ 2 + (z - centre.z) ^ 2
					if name and squared <= range * range then
						total = total + 1
						if squared < worst then
							table.insert(found, { name = name, position = vector.new(x, y, z), squared = squared })
						end
						if #found > limit * 4 then
							keep_nearest(found, limit)
							worst = found[limit].squared
						end
					end
				end
			end
		end
		order.breathe()
	end
	keep_nearest(found, limit)
	return found, total
end
