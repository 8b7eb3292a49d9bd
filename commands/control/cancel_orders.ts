import { z } from "tagalong";
import { endWork, mayEnd, report } from "../../core/orders/stop.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "End one order, or all that are under way in this game. It holds nothing.",
  input: { id: z.string().optional().describe("From status") },
  listed: false,
  filtersFog: true,
  run({ id }, { bridge: { core }, caller, scope }) {
    const game = core.games.choose(caller, scope.game);
    if (id === undefined) return endWork(core, scope, game);
    const orders = game.queue.orders.filter((it) => it.id === id && mayEnd(caller, it.caller));
    for (const order of orders) game.queue.cancel(order, `${caller.label} ended it`);
    return report(orders);
  },
});
