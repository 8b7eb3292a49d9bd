import { setStopped } from "../../core/orders/stop.ts";
import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Let your rules fire again. Only the player can end the player's Stop.",
  listed: false,
  filtersFog: true,
  run(_, { bridge: { core }, caller, scope }) {
    const { holds, games } = core;
    if (caller.agent === undefined) setStopped(core, false);
    else holds.setHeld(caller.agent, false);
    if (holds.stopped(games.peek(caller, scope.game))) {
      throw new TagalongError("forbidden", "The player pressed Stop, and only they can resume.");
    }
    const caveat = holds.unsaved ? ` A restart may undo this: ${holds.unsaved}` : "";
    return `${caller.agent === undefined ? "Resumed. Rules" : "Your rules"} fire again.${caveat}`;
  },
});
