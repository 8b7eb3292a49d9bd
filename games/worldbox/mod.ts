import type { KnownGame } from "../known_game.ts";

export default {
  name: "worldbox",
  title: "WorldBox",
  connect: {
    link: "worldbox",
    first: "Start WorldBox with the WorldBoxBridge mod.",
    hint: "The game's folder",
    setting: "folder",
  },
} satisfies KnownGame;
