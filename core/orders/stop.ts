import { within } from "../../lib/async.ts";
import type { Caller } from "../access/caller.ts";
import type { Call } from "../calls/command.ts";
import type { Core } from "../core.ts";
import type { Game } from "../games/game.ts";
import type { Order } from "./order.ts";

/** How long a mod has to confirm a cancel before its order counts as still running. */
const CONFIRM_MS = 1000;

export interface Ended {
  cancelled: string[];
  /** What the mod cannot cancel, or has not cancelled yet. */
  still_running?: string[];
}

/** The player's Stop or Resume. A mod passes on its own game, and reaches no other. */
export function setStopped({ holds, games }: Core, stopped: boolean, game?: Game): void {
  holds.setStopped(stopped, game);
  const meaning = stopped
    ? "The player pressed Stop. Changes are refused until they resume; you can look and speak."
    : "The player has resumed.";
  games.events.add({ type: stopped ? "stopped" : "resumed", game: game?.name, data: { meaning } });
}

/** Whether a caller may end another's work. An order that nobody owns is anyone's to end. */
export function mayEnd(caller: Caller, owner: Caller): boolean {
  const isOrphan = owner.kind === "agent" && owner.agent === undefined;
  return caller.may("moderate") || owner.agent === caller.agent || isOrphan;
}

/** Cancels the changes under way, in one game or in all: everyone's, or one's own. */
export async function endWork(
  core: Core,
  { caller, signal }: Pick<Call, "caller"> & { signal?: AbortSignal },
  only?: Game,
): Promise<Ended> {
  const { games, calls, commands } = core;
  const why = `${caller.label} stopped it`;
  const reached = (): Game[] => only ? [only] : games.visibleTo(caller);
  const orders: Order[] = [];
  function cancelIn({ queue }: Game): void {
    const changes = queue.orders.filter((it) => !it.action.readOnly && mayEnd(caller, it.caller));
    for (const order of changes) queue.cancel(order, why);
    orders.push(...changes);
  }

  const present = reached();
  present.forEach(cancelIn);
  for (const call of calls.running) {
    const onlyReads = commands.get(call.name)?.readOnly;
    const isHere = !only || games.peek(call.caller, call.game) === only;
    if (call.signal !== signal && !onlyReads && isHere && mayEnd(caller, call.caller)) {
      call.cancel(why);
    }
  }
  // A game may still be at work for a host that has just ended.
  if (!only) {
    await games.awaitReturns((game) => {
      if (!present.includes(game) && caller.seesGame(game.name)) cancelIn(game);
    });
  }
  return await report(orders, reached());
}

/** How cancelled orders turn out, once the mods have had time to confirm. */
export async function report(orders: Order[], games: Game[] = []): Promise<Ended> {
  await within(CONFIRM_MS, Promise.all(orders.map(({ ended }) => ended)));
  const named = (status: string): string[] =>
    orders.filter((it) => it.status === status).map(({ action, id }) => `${action.name} (${id})`);
  const busy = games.filter(({ queue }) => queue.busy).map(({ name }) => `an order inside ${name}`);
  const running = [...named("running"), ...busy];
  return { cancelled: named("cancelled"), ...running.length && { still_running: running } };
}
