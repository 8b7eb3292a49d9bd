import type { KnownGame } from "../known_game.ts";

export default {
  name: "rimworld",
  title: "RimWorld",
  connect: {
    link: "gabp",
    first: "Start RimWorld with the RimBridgeServer mod, and wait for its main menu.",
    hint: "Path of Player.log",
    setting: "log",
    recognizes: (actions) => actions.some((name) => name.startsWith("rimworld_")),
  },
  extras: async () => (await import("./extras.ts")).default,
} satisfies KnownGame;
