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

/**
 * Cancels the changes under way, everyone's or one's own, in the games that `covers`.
 * `andOwn` adds what this very connection has sent to any other game.
 */
export async function endWork(
  core: Core,
  { caller, signal }: Pick<Call, "caller"> & { signal?: AbortSignal },
  covers: (game: Game | undefined) => boolean,
  { andOwn = false } = {},
): Promise<Ended> {
  const { games, calls, commands } = core;
  const why = `${caller.label} stopped it`;
  const reaches = (owner: Caller, game?: Game): boolean =>
    (covers(game) || (owner === caller && andOwn)) && mayEnd(caller, owner);
  const orders: Order[] = [];
  function cancelIn(game: Game): void {
    if (!caller.seesGame(game.name)) return;
    const changes = game.queue.orders.filter((it) =>
      !it.action.readOnly && reaches(it.caller, game)
    );
    for (const order of changes) game.queue.cancel(order, why, caller);
    orders.push(...changes);
  }

  games.all.forEach(cancelIn);
  const running = calls.running.filter((call) =>
    call.signal !== signal && !commands.get(call.name)?.readOnly &&
    reaches(call.caller, games.peek(call.caller, call.game))
  );
  const betweenOrders = running.filter((call) => orders.every((it) => it.caller !== call.caller));
  for (const call of running) call.cancel(why, caller);
  // A game may still be at work for a host that has just ended.
  await games.awaitReturns(cancelIn);
  const ended = await report(orders, games.visibleTo(caller).filter(covers));
  ended.cancelled.push(...betweenOrders.map(({ name, id }) => `${name} (${id})`));
  return ended;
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
