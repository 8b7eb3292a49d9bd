-- A binary heap of tables, the lowest `rank` first.
local heap = {}

function heap.push(entries, entry)
	local i = #entries + 1
	while i > 1 and entries[math.floor(i / 2)].rank > entry.rank do
		entries[i] = entries[math.floor(i / 2)]
		i = math.floor(i / 2)
	end
	entries[i] = entry
end

function heap.pop(entries)
	local first, last = entries[1], table.remove(entries)
	local i, size = 1, #entries
	if size == 0 then return first end
	while i * 2 <= size do
		local child = i * 2
		if child < size and entries[child + 1].rank < entries[child].rank then child = child + 1 end
		if entries[child].rank >= last.rank then break end
		entries[i], i = entries[child], child
	end
	entries[i] = last
	return first
end

return heap
