import type { KnownGame } from "../known_game.ts";

export default {
  name: "casualties-unknown",
  otherNames: ["casualties"],
  title: "Casualties Unknown",
  starterRules: async () => (await import("./starter.jsonc", { with: { type: "text" } })).default,
  installer: async () => (await import("./install.ts")).default,
} satisfies KnownGame;
