-- The way that the body came, as a place every few blocks. Its own shafts and tunnels are the
-- quickest way back up, and with a broken pick the only one.
local use = ...
local body, storage, surface = use("body/body"), use("body/storage"), use("world/surface")

local SPACING, MAX_PLACES = 6, 400

local trail, places = {}, storage.saved.trail or {}
-- Where its present diggings begin, and where it last worked on them.
local diggings = storage.saved.diggings or {}
storage.kept.trail, storage.kept.diggings = places, diggings

local function plain(cell)
	return { x = cell.x, y = cell.y, z = cell.z }
end

-- Notes a cell from which it digs, builds or drops, and which it may not be able to walk back to.
function trail.note_work(cell)
	local afresh = not diggings.entry or cell.y >= diggings.entry.y or vector.distance(cell, diggings.last) > SPACING
	if not diggings.entry or afresh and not surface.is_below(cell) then diggings.entry = plain(cell) end
	diggings.last = plain(cell)
end

-- The way out, for a body that is in its own diggings.
function trail.entry_of_diggings(cell)
	local inside = diggings.entry and (vector.distance(cell, diggings.last) < SPACING * 2 or surface.is_below(cell))
	return inside and vector.new(diggings.entry)
end

body.on("death", function()
	for i = #places, 1, -1 do places[i] = nil end
	diggings.entry, diggings.last = nil, nil
end)

-- Coming back to a place forgets the loop since.
function trail.extend(cell)
	if places[1] and vector.distance(places[#places], cell) < SPACING then return end
	for i, place in ipairs(places) do
		if vector.distance(place, cell) < 2 then
			for later = #places, i + 1, -1 do places[later] = nil end
			return
		end
	end
	table.insert(places, plain(cell))
	if #places > MAX_PLACES then table.remove(places, 1) end
end

-- The places to go back through on the way to `target`, if a block of new way costs `weight` blocks
-- of the old. Perhaps none.
function trail.back_towards(start, target, weight)
	local way, length, previous = {}, 0, start
	local best, best_cost = 0, (vector.distance(start, target) - SPACING) * weight
	for i = #places, 1, -1 do
		local gap = vector.distance(previous, places[i])
		-- It was moved, and did not walk from there.
		if gap > SPACING * 4 then break end
		length, previous = length + gap, places[i]
		table.insert(way, vector.new(previous))
		local cost = length + vector.distance(previous, target) * weight
		if cost < best_cost then best, best_cost = #way, cost end
	end
	return { unpack(way, 1, best) }
end

return trail
