-- What blocks mean to a body that is two blocks tall.
local use = ...
local built, is_crafted, owner, space = use("world/built"), use("world/crafted"), use("owner"), use("world/space")

local terrain = {}

-- Blocks that VoxeLibre makes painful in its own code, by name or group, and their damage a second.
local STINGS = { ["mcl_core:cactus"] = 2, ["mcl_nether:magma"] = 2, lit_campfire = 2, sweet_berry = 1 }

local function damage_of(name, definition)
	local damage = STINGS[name] or definition.damage_per_second or 0
	for group in pairs(definition.groups or {}) do damage = math.max(damage, STINGS[group] or 0) end
	return damage
end

-- Snow and carpets are walkable, but so thin that feet are inside their cell.
local function is_thin(definition)
	local shape = definition.collision_box or definition.node_box
	local box = shape and shape.type == "fixed" and shape.fixed
	if box and type(box[1]) == "table" then box = #box == 1 and box[1] end
	return box and box[5] <= -0.3
end

local function classify(name)
	local definition = minetest.registered_nodes[name]
	if not definition or name == "ignore" then
		return { name = name, solid = true, floor = name ~= "ignore", damage = 0 }
	end
	local groups = definition.groups or {}
	local door = (groups.door and definition.on_rightclick and not name:find("trapdoor")) or name == "doors:hidden"
	-- A ladder may be walkable, but leaves room in its cell.
	local blocks = definition.walkable and not (door or definition.climbable)
	local thin = blocks and is_thin(definition)
	local solid = blocks and not thin
	local damage = damage_of(name, definition)
	return {
		name = name,
		solid = solid,
		floor = solid and not (damage > 0 or groups.fence or groups.fence_gate or groups.wall),
		thin = thin,
		door = door,
		damage = damage,
		harmful = damage > 0,
		drowns = (definition.drowning or 0) > 0,
		liquid = (definition.liquidtype or "none") ~= "none",
		climbable = definition.climbable,
		falls = groups.falling_node,
		leaves = groups.leaves,
		trunk = groups.tree or name:find("bush_stem$"),
		fruit = groups.leafdecay,
		tinted = definition.paramtype2 == "color",
		replaceable = definition.buildable_to,
		-- Mods leave is_ground_content on by default, so it counts only for raw cubes and wild plants.
		ground = definition.is_ground_content
			and (definition.buildable_to or definition.drawtype == "normal" and not is_crafted(name))
			and not (groups.field or groups.plant or groups.seed or groups.sapling),
	}
end

local kinds = setmetatable({}, {
	__index = function(known, name)
		known[name] = classify(name)
		return known[name]
	end,
})
terrain.kinds = kinds

local scratch = vector.new(0, 0, 0)

function terrain.at(x, y, z)
	scratch.x, scratch.y, scratch.z = x, y, z
	return kinds[minetest.get_node(scratch).name]
end

function terrain.kind(position)
	return kinds[minetest.get_node(position).name]
end

-- Whether a body in this cell stays there: standing, swimming or climbing.
function terrain.holds(at, x, y, z)
	local feet, below = at(x, y, z), at(x, y - 1, z)
	return below.floor or feet.thin or feet.liquid or feet.climbable or below.climbable
end

function terrain.can_stand(x, y, z)
	local feet, head = terrain.at(x, y, z), terrain.at(x, y + 1, z)
	if feet.solid or feet.harmful or head.solid or head.thin or head.harmful or head.liquid then return false end
	return terrain.holds(terrain.at, x, y, z)
end

-- Whether a block grew or was generated, as far as can be told for one older than this mod.
-- The companion's own scaffolding counts too, since nobody will miss it.
function terrain.is_natural(cell)
	if built.by_someone(cell) then return false end
	if built.is_scaffold(cell) then return true end
	local node = minetest.get_node(cell)
	local kind = kinds[node.name]
	-- Placed leaves and fruit are marked, so that they do not decay: in param2, unless that holds a tint.
	if kind.leaves and minetest.get_meta(cell):get_int("player_leaves") == 1 then return false end
	if kind.leaves or kind.fruit then return kind.tinted or node.param2 == 0 end
	if not kind.trunk then return kind.ground end
	local top = vector.new(cell)
	while terrain.at(top.x, top.y + 1, top.z).trunk do top.y = top.y + 1 end
	local above = terrain.at(top.x, top.y + 1, top.z)
	return (above.leaves or not above.solid) and minetest.find_node_near(top, 1, "group:leaves") ~= nil
end

local function nobody() end

-- Some protection mods scold, hurt or turn whoever is asked about, so they must not find the owner.
function terrain.is_protected(cell)
	local find_player, tell_player = minetest.get_player_by_name, minetest.chat_send_player
	rawset(minetest, "get_player_by_name", nobody)
	rawset(minetest, "chat_send_player", nobody)
	local answered, protected = pcall(minetest.is_protected, cell, owner.acting_name)
	rawset(minetest, "get_player_by_name", find_player)
	rawset(minetest, "chat_send_player", tell_player)
	return not answered or protected
end

function terrain.expect_unprotected(cell)
	if terrain.is_protected(cell) then error(space.show(cell) .. " is protected.", 0) end
end

-- The liquid that would flow into a cell if it were dug.
function terrain.liquid_behind(cell)
	for i = 2, #space.SIDES do
		local side = space.SIDES[i]
		local kind = terrain.at(cell.x + side.x, cell.y + side.y, cell.z + side.z)
		if kind.liquid then return kind.name end
	end
end

-- Whether the companion may dig a block that nobody named: it is nobody's, and holds back no flood.
function terrain.is_free_to_dig(cell)
	return not terrain.liquid_behind(cell) and terrain.is_natural(cell) and not terrain.is_protected(cell)
end

-- Whether it may put a block of its own in a cell, and so destroy whatever grows there.
function terrain.is_free_to_fill(cell)
	local kind = terrain.kind(cell)
	local vacant = kind.name == "air" or kind.liquid or kind.replaceable and terrain.is_natural(cell)
	return vacant and not terrain.is_protected(cell)
end

-- Whether nothing thicker than leaves lies between a point and a cell.
function terrain.in_sight(eye, cell)
	local line = vector.subtract(cell, eye)
	local samples = math.ceil(vector.length(line) * 4)
	for i = 1, samples do
		local point = vector.round(vector.add(eye, vector.multiply(line, i / samples)))
		if vector.equals(point, cell) then break end
		local kind = terrain.kind(point)
		if kind.solid and not kind.leaves then return false end
	end
	return true
end

return terrain
