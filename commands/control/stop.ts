import { z } from "tagalong";
import type { Game } from "../../core/games/game.ts";
import { endWork, setStopped } from "../../core/orders/stop.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "End the orders under way in your game, following included. Rules go on.",
  input: {
    hold_rules: z.boolean().optional().describe("Also pause your own rules, until resume"),
  },
  filtersFog: true,
  async run({ hold_rules }, { bridge: { core }, caller, scope }) {
    const { agent } = caller;
    const own = (): Game | undefined => core.games.peek(caller, scope.game);
    const coversAll = agent === undefined || (scope.game ?? caller.game) === undefined;
    const covers = (game?: Game): boolean => coversAll || !game || game === own();
    if (agent === undefined) setStopped(core, true);
    else if (hold_rules) core.holds.setHeld(agent, true);
    const ended = await endWork(core, scope, covers, { andOwn: true });
    if (agent !== undefined && !hold_rules) {
      return { ...ended, rules: core.holds.onRules(agent, own()) ? "still held" : "they go on" };
    }
    const { unsaved } = core.holds;
    return {
      ...ended,
      rules: `${agent === undefined ? "" : "yours are "}held until resume`,
      changes: agent === undefined ? "refused to every AI and script until resume" : undefined,
      not_saved_yet: unsaved && `A restart may undo this: ${unsaved}`,
    };
  },
});
