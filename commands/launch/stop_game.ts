import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";
import { gameMeant } from "./launcher.ts";

export default bridgeCommand({
  description: "Quit a game that launch_game started. Unsaved progress is lost.",
  input: {
    game: z.string().optional(),
    force: z.boolean().default(false).describe("Kill it rather than ask it to quit"),
  },
  listed: false,
  needs: "moderate",
  filtersFog: true,
  run: ({ game, force }, { bridge: { launcher }, caller, scope }) =>
    launcher.stop(gameMeant(launcher, caller, game ?? scope.game), force),
});
