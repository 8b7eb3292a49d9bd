import type { KnownGame } from "../known_game.ts";
import commands from "./commands/mod.ts";

export default {
  name: "luanti",
  title: "Luanti",
  otherNames: ["minetest"],
  commands,
  starterRules: async () => (await import("./starter.jsonc", { with: { type: "text" } })).default,
  installer: async () => (await import("./install/mod.ts")).default,
} satisfies KnownGame;
