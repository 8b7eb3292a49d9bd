import { z } from "tagalong";
import { endWork, mayEnd, report } from "../../core/orders/stop.ts";
import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "End one order, or all that are under way in this game. It holds nothing.",
  input: { id: z.string().optional().describe("From status") },
  listed: false,
  filtersFog: true,
  run({ id }, { bridge: { core }, caller, scope }) {
    if (id === undefined) {
      const game = core.games.choose(caller, scope.game);
      return endWork(core, scope, (it) => it === game);
    }
    const { open, record } = core.games.findOrder(caller, id);
    if (!open) return { cancelled: [], ended_already: record.status };
    if (!mayEnd(caller, open.caller)) {
      throw new TagalongError("forbidden", `That order is ${open.caller.label}'s.`);
    }
    core.games.get(record.game)!.queue.cancel(open, `${caller.label} ended it`, caller);
    return report([open]);
  },
});
