import { within } from "../../lib/async.ts";
import type { Caller } from "../access/caller.ts";
import type { Call } from "../calls/command.ts";
import type { Core } from "../core.ts";

/** How long a mod has to confirm a cancel before its order counts as still running. */
const CONFIRM_MS = 1000;

export interface Stopped {
  cancelled: string[];
  /** What the mod cannot cancel, or has not cancelled yet. */
  still_running?: string[];
  rules: string;
}

/** Holds the rules and cancels what is running: everyone's, or without "moderate" one's own. */
export async function stopEverything(core: Core, { caller, signal }: Call): Promise<Stopped> {
  const why = `${caller.label} stopped it`;
  const reaches = (other: Caller): boolean =>
    caller.may("moderate") || other.agent === caller.agent;
  core.holds.place(caller);
  const { unsaved } = core.holds;
  const rules = unsaved ? `held until resume or a restart: ${unsaved}` : "held until resume";
  const games = core.games.visibleTo(caller);
  const orders = games.flatMap(({ queue }) => {
    const changes = queue.orders.filter((it) => !it.action.readOnly && reaches(it.caller));
    for (const order of changes) queue.cancel(order, why);
    return changes;
  });
  for (const call of core.calls.running) {
    const onlyReads = core.commands.get(call.name)?.readOnly;
    if (call.signal !== signal && !onlyReads && reaches(call.caller)) call.cancel(why);
  }
  await within(CONFIRM_MS, Promise.all(orders.map(({ ended }) => ended)));

  const named = (status: string): string[] =>
    orders.filter((it) => it.status === status).map(({ action, id }) => `${action.name} (${id})`);
  const busy = games.filter(({ queue }) => queue.busy).map(({ name }) => `an order inside ${name}`);
  const running = [...named("running"), ...busy];
  return { cancelled: named("cancelled"), ...running.length && { still_running: running }, rules };
}
