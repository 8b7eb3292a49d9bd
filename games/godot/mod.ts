import type { KnownGame } from "../known_game.ts";

export default {
  name: "godot",
  title: "A Godot project",
  connect: {
    link: "godot",
    first: "Open the project in Godot 4, with the MCP Toolkit plugin enabled.",
    hint: "The project's folder",
    setting: "project",
  },
  extras: async () => (await import("./extras.ts")).default,
} satisfies KnownGame;
