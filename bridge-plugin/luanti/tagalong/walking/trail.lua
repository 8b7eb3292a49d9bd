-- The way that the body came, as a place every few blocks. Its own shafts and tunnels are the
-- quickest way back up, and with a broken pick the only one.
local use = ...
local storage = use("body/storage")

local SPACING, MAX_PLACES = 6, 400

local trail, places = {}, storage.saved.trail or {}
storage.kept.trail = places

-- Coming back to a place forgets the loop since.
function trail.extend(cell)
	if places[1] and vector.distance(places[#places], cell) < SPACING then return end
	for i, place in ipairs(places) do
		if vector.distance(place, cell) < 2 then
			for later = #places, i + 1, -1 do places[later] = nil end
			return
		end
	end
	table.insert(places, { x = cell.x, y = cell.y, z = cell.z })
	if #places > MAX_PLACES then table.remove(places, 1) end
end

-- The places to go back through on the way to `target`, if a block of new way costs `weight` blocks
-- of the old. Perhaps none.
function trail.back_towards(start, target, weight)
	local way, length, previous = {}, 0, start
	local best, best_cost = 0, (vector.distance(start, target) - SPACING) * weight
	for i = #places, 1, -1 do
		local gap = vector.distance(previous, places[i])
		-- It was moved, or died, and did not walk from there.
		if gap > SPACING * 4 then break end
		length, previous = length + gap, places[i]
		table.insert(way, vector.new(previous))
		local cost = length + vector.distance(previous, target) * weight
		if cost < best_cost then best, best_cost = #way, cost end
	end
	return { unpack(way, 1, best) }
end

return trail
