import type { KnownGame } from "../known_game.ts";

export default {
  name: "worldbox",
  title: "WorldBox",
  connect: {
    link: "worldbox",
    first: "Start WorldBox with the WorldBoxBridge mod, version 0.4.0 or newer.",
    hint: "The game's folder",
    setting: "folder",
  },
} satisfies KnownGame;
