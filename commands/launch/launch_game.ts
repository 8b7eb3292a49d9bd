import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";
import { gameMeant } from "./launcher.ts";

export default bridgeCommand({
  description: "Start a game the way the player configured it, and wait until it connects.",
  input: { game: z.string().optional() },
  listed: false,
  needs: "moderate",
  run: ({ game }, { bridge: { launcher }, caller, scope, signal }) =>
    launcher.launch(gameMeant(launcher, caller, game ?? scope.game), signal),
});
