import { z } from "tagalong";
import { Wait } from "../../contingency/waits.ts";
import { onAbort, within } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Wait until a condition holds, an event arrives or an order ends, whichever is " +
    "first. The player's words end any wait. On timeout, met is false.",
  input: {
    condition: z.string().optional().describe("As in set_contingency"),
    event: z.string().min(1).optional().describe("Such as chat, interrupt or game_connected"),
    order: z.string().optional().describe("An id that a result gave you"),
    timeout: z.number().min(0).max(86_400).default(30).describe("Seconds"),
  },
  readOnly: true,
  onlyWaits: true,
  needs: "nothing",
  scriptable: true,
  filtersFog: true,
  async run({ condition, event, order, timeout }, { bridge, scope, signal }) {
    if ((condition ?? event ?? order) === undefined) {
      throw new TagalongError("bad_arguments", "wait_for needs a condition, an event or an order.");
    }
    const wait = new Wait(bridge.core, scope);
    const detach = onAbort(signal, () => wait.fail(signal.reason));
    scope.whenReplyIsDue?.((why) => wait.endEarly(why));
    try {
      if (condition !== undefined) await wait.forCondition(condition);
      if (order !== undefined) wait.forOrder(order);
      if (event !== undefined) wait.forEvent(event);
      return await within(timeout * 1000, wait.outcome) ?? { met: false, ...wait.sofar };
    } finally {
      detach();
      wait.close();
    }
  },
});
