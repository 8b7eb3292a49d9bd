import type { KnownGame } from "../known_game.ts";

export default {
  name: "rimworld",
  title: "RimWorld",
  connect: {
    link: "gabp",
    first: "Start RimWorld with the RimBridgeServer mod, and wait for its main menu.",
    notFound: "RimWorld was not found. It must be running, with the RimBridgeServer mod enabled. " +
      "Get the mod from https://github.com/pardeike/RimBridgeServer.",
    hint: "Path of Player.log",
    setting: "log",
    recognizes: (actions) => actions.some((name) => name.startsWith("rimworld_")),
  },
  extras: async () => (await import("./extras.ts")).default,
} satisfies KnownGame;
