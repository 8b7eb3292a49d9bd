import { z } from "tagalong";
import { isFogged } from "../../core/access/fog.ts";
import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Wake the built-in mind with a message: for a rule that meets something which " +
    "needs thought. Returns at once.",
  input: { message: z.string().trim().min(1).max(1000) },
  listed: false,
  scriptable: true,
  filtersFog: true,
  run({ message }, { bridge, caller, scope }) {
    // The mind acts with its own rights, which a lesser agent must not borrow.
    const { agent, kind, rights } = caller;
    const unlimited = caller.may("moderate") && !isFogged(caller) && !rights.commands;
    if (agent === "mind" ? kind !== "rule" : !unlimited) {
      const who =
        "Only the player, rules of the player or of the mind, and unrestricted agents may.";
      throw new TagalongError("forbidden", `${caller.label} may not run ask_mind. ${who}`);
    }
    if (!bridge.mind.isSetUp) {
      throw new TagalongError("unsupported", "No mind is set up. The dashboard can set one up.");
    }
    const game = bridge.core.games.peek(caller, scope.game)?.name;
    const data = { from: caller.label, message };
    bridge.core.games.events.add({ type: "ask_mind", to: "mind", game, data });
    return "The mind has been asked.";
  },
});
