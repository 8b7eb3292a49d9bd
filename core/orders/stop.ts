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
  const data = { meaning, ...game && { only_in: game.name } };
  games.events.add({ type: stopped ? "stopped" : "resumed", game: game?.name, data });
}

/** Whether a caller may end another's work. An order that nobody owns is anyone's to end. */
export function mayEnd(caller: Caller, owner: Caller): boolean {
  const isOrphan = owner.kind === "agent" && owner.agent === undefined;
  return caller.may("moderate") || owner.agent === caller.agent || isOrphan;
}

/** Cancels the changes under way, everyone's or one's own, in the games that `covers`. */
export async function endWork(
  core: Core,
  { caller, signal }: Pick<Call, "caller"> & { signal?: AbortSignal },
  covers: (game: Game | undefined) => boolean,
): Promise<Ended> {
  const { games, calls, commands } = core;
  const why = `${caller.label} stopped it`;
  const reached = (): Game[] => games.visibleTo(caller).filter(covers);
  const orders: Order[] = [];
  function cancelIn({ queue }: Game): void {
    const changes = queue.orders.filter((it) => !it.action.readOnly && mayEnd(caller, it.caller));
    for (const order of changes) queue.cancel(order, why, caller);
    orders.push(...changes);
  }

  reached().forEach(cancelIn);
  for (const call of calls.running) {
    const onlyReads = commands.get(call.name)?.readOnly;
    const isHere = covers(games.peek(call.caller, call.game));
    if (call.signal !== signal && !onlyReads && isHere && mayEnd(caller, call.caller)) {
      call.cancel(why, caller);
    }
  }
  // A game may still be at work for a host that has just ended.
  await games.awaitReturns((game) => reached().includes(game) && cancelIn(game));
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
