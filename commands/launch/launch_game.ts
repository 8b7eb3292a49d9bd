import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";
import { gameMeant } from "./launcher.ts";

export default bridgeCommand({
  description: "Start a game the way the player configured it, and wait until it connects.",
  input: {
    game: z.string().optional(),
    profile: z.string().optional().describe("One of those that list_games shows"),
    inputs: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
  },
  listed: false,
  needs: "moderate",
  filtersFog: true,
  run: ({ game, ...choices }, { bridge: { launcher }, caller, scope, signal }) =>
    launcher.launch(gameMeant(launcher, caller, game ?? scope.game), choices, signal),
});
