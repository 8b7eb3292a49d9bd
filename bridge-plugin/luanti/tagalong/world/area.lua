-- The engine loads and runs the map only around players, so the companion sees to its own.
local BLOCK = 16

local area = {}

local function each_mapblock(low, high, visit)
	for x = math.floor(low.x / BLOCK), math.floor(high.x / BLOCK) do
		for y = math.floor(low.y / BLOCK), math.floor(high.y / BLOCK) do
			for z = math.floor(low.z / BLOCK), math.floor(high.z / BLOCK) do
				visit(vector.new(x * BLOCK, y * BLOCK, z * BLOCK))
			end
		end
	end
end

local function bounds(centre, radius)
	local extent = vector.new(radius, math.min(radius, 32), radius)
	return vector.round(vector.subtract(centre, extent)), vector.round(vector.add(centre, extent))
end

function area.is_loaded(centre, radius)
	local low, high = bounds(centre, radius)
	local loaded = true
	each_mapblock(low, high, function(corner)
		loaded = loaded and minetest.get_node(corner).name ~= "ignore"
	end)
	return loaded
end

-- Waits until the map around a place is loaded, generating it if need be.
function area.load(order, centre, radius)
	if area.is_loaded(centre, radius) then return end
	local low, high = bounds(centre, radius)
	local ready = false
	minetest.emerge_area(low, high, function(_, _, remaining) ready = remaining == 0 end)
	repeat order.step() until ready
end

-- The limit on forced mapblocks is 16 by default, and a changed setting would be saved for good.
local function force(corner)
	local limit = minetest.settings:get("max_forceloaded_blocks")
	minetest.settings:set("max_forceloaded_blocks", "1000000")
	minetest.forceload_block(corner, true)
	if limit then
		minetest.settings:set("max_forceloaded_blocks", limit)
	else
		minetest.settings:remove("max_forceloaded_blocks")
	end
end

local forced, forced_around = {}, nil

-- Keeps the 27 mapblocks around a position running. With no position, lets them go.
function area.keep_active(position)
	local middle = position and minetest.hash_node_position(vector.floor(vector.divide(position, BLOCK)))
	if middle == forced_around then return end
	local previous = forced
	forced, forced_around = {}, middle
	if position then
		local low, high = vector.subtract(position, BLOCK), vector.add(position, BLOCK)
		each_mapblock(low, high, function(corner)
			force(corner)
			table.insert(forced, corner)
		end)
		minetest.emerge_area(low, high)
	end
	for _, corner in ipairs(previous) do minetest.forceload_free_block(corner, true) end
end

return area
