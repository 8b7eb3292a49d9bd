-- A position is any point. A cell is the whole-numbered position of one block.
local space = {}

local function tenths(value)
	return math.floor(value * 10 + 0.5) / 10
end

-- For reports: finer figures would make state change at every step.
function space.rounded(position)
	return { x = tenths(position.x), y = tenths(position.y), z = tenths(position.z) }
end

function space.distance(a, b)
	return tenths(vector.distance(a, b))
end

-- The cell that feet are in. On a slab, that is the cell above the slab.
function space.feet_cell(position)
	return vector.new(math.floor(position.x + 0.5), math.floor(position.y + 1.1), math.floor(position.z + 0.5))
end

-- A number for each cell within 512 of another.
function space.key(x, y, z)
	return (x % 1024 * 1024 + y % 1024) * 1024 + z % 1024
end

function space.show(position)
	return ("(%g, %g, %g)"):format(tenths(position.x), tenths(position.y), tenths(position.z))
end

-- The nearest cell that passes `test`, within `radius` on each axis.
function space.nearest_cell(centre, radius, test)
	local best, best_distance = nil, math.huge
	for x = -radius, radius do
		for y = -radius, radius do
			for z = -radius, radius do
				local distance = x * x + y * y + z * z
				if distance < best_distance and test(centre.x + x, centre.y + y, centre.z + z) then
					best, best_distance = vector.offset(centre, x, y, z), distance
				end
			end
		end
	end
	return best
end

space.SIDES = {
	vector.new(0, -1, 0), vector.new(1, 0, 0), vector.new(-1, 0, 0),
	vector.new(0, 0, 1), vector.new(0, 0, -1), vector.new(0, 1, 0),
}

return space
