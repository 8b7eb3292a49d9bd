import type { KnownGame } from "../known_game.ts";
import commands from "./commands/mod.ts";

export default {
  name: "luanti",
  title: "Luanti",
  otherNames: ["minetest"],
  commands,
  installer: async () => (await import("./install/mod.ts")).default,
} satisfies KnownGame;
