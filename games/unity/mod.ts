import type { KnownGame } from "../known_game.ts";

export default {
  name: "unity",
  title: "A Unity game",
  connect: {
    link: "unity-info",
    first: "Start the game with the UnityInfoBridge mod, and let it load.",
    hint: "The game's name",
    setting: "product",
  },
} satisfies KnownGame;
