import type { KnownGame } from "../known_game.ts";

export default {
  name: "casualties-unknown",
  otherNames: ["casualties"],
  title: "Casualties Unknown",
} satisfies KnownGame;
