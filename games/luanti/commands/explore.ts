import { command, z } from "tagalong";

export default command({
  description: "Walk until a block or a biome is found, and say where it is.",
  input: {
    block: z.string().min(1).optional().describe("Such as cactus or group:tree"),
    biome: z.string().min(1).optional().describe("Part of its name, such as desert"),
    distance: z.int().min(1).max(5000).default(1500).describe("Give up after walking this far"),
  },
  requires: ["get_catalogue", "survey", "get_biome_map", "search_blocks", "move_to"],
  listed: false,
  run: async (wish, context) => (await import("../obtain/explore.ts")).explore(wish, context),
});
