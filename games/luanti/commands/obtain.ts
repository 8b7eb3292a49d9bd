import { command, z } from "tagalong";

export default command({
  description: "Get any item from nothing: explores, digs, makes tools, crafts, smelts and comes " +
    "back. With give, it hands the item to the player.",
  input: {
    item: z.string().min(1).describe('Such as "logs", "steel pickaxe" or default:torch'),
    count: z.int().min(1).max(1000).default(1).describe("Counting what it already carries"),
    give: z.boolean().default(false),
    plan: z.boolean().default(false).describe("Only list the steps"),
  },
  requires: ["get_catalogue", "survey", "get_biome_map", "find_sources", "craft_grid"],
  run: async (wish, context) => (await import("../obtain/obtain.ts")).obtain(wish, context),
});
