std = "lua51"
max_line_length = 120
ignore = { "212/_.*" } -- an argument that is named only to document it
read_globals = {
	"minetest", "vector", "ItemStack", "VoxelArea",
	math = { fields = { "hypot", "sign" } },
	table = { fields = { "copy", "indexof", "key_value_swap" } },
}
