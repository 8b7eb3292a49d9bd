import type { KnownGame } from "../known_game.ts";
import commands from "./commands.ts";

export default {
  name: "unity",
  title: "A Unity game",
  commands,
  connect: {
    link: "unity-info",
    first:
      "Start the game with the UnityInfoBridge mod (under MelonLoader or BepInEx 6), and let it load.",
    hint: "The game's name",
    setting: "product",
  },
} satisfies KnownGame;
