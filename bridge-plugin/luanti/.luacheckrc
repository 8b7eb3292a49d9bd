std = "lua51"
max_line_length = 120
ignore = { "212/_.*" } -- an argument that is named only to document it
globals = { "doc", "mcl_experience" } -- VoxeLibre's, which its profile adds to
read_globals = {
	"minetest", "vector", "ItemStack", "VoxelArea", "mcl_autogroup",
	math = { fields = { "hypot", "sign" } },
	table = { fields = { "copy", "indexof", "insert_all", "key_value_swap" } },
}
