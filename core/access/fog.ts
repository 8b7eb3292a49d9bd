/**
 * Fog of war: all that decides what a limited agent may learn. A command that reads the bridge
 * itself is closed to such an agent, unless it says that it filters with these (`filtersFog`).
 */
import { TagalongError } from "../../lib/errors.ts";
import { type Fields, keepPaths, splitPath } from "../../lib/json.ts";
import type { Happening } from "../games/events.ts";
import type { OrderRecord } from "../orders/order.ts";
import type { Caller } from "./caller.ts";

/** Whether any game, or any part of a game's state, is hidden from a caller. */
export function isFogged({ rights }: Caller): boolean {
  return rights.state !== undefined || rights.games !== undefined;
}

/** Whether it may have what cannot be filtered: pictures, raw reads, a game's own words. */
export function seesGameWords({ rights }: Caller): boolean {
  return rights.state === undefined;
}

/** A game's own words, or undefined for a caller from whom they could give something away. */
export function gameWords<T>(caller: Caller, words: T): T | undefined {
  return seesGameWords(caller) ? words : undefined;
}

export function visibleState({ rights }: Caller, state: Fields): Fields {
  return rights.state ? keepPaths(state, rights.state.map(splitPath)) as Fields : state;
}

/** Those top-level names of state of which the caller sees at least a part. */
export function visibleNames({ rights }: Caller, names: readonly string[]): readonly string[] {
  const visible = rights.state?.map((path) => splitPath(path)[0]);
  return visible ? names.filter((name) => visible.includes(name)) : names;
}

export function canSee(caller: Caller, event: Happening): boolean {
  if (caller.agent === undefined) return true;
  if (event.to !== undefined && event.to !== caller.agent) return false;
  if (event.game !== undefined && !caller.seesGame(event.game)) return false;
  return seesGameWords(caller) || !event.fromGame || event.type === "chat";
}

/** An order as a caller may see it, if at all. Its error may quote the game. */
export function visibleOrder<T extends OrderRecord>(caller: Caller, order: T): T | undefined {
  if (!caller.seesGame(order.game)) return undefined;
  if (seesGameWords(caller)) return order;
  return order.agent === caller.agent ? { ...order, error: undefined } : undefined;
}

/** An order's outcome, or for a limited agent only whether it succeeded. */
export function visibleOutcome(
  caller: Caller,
  action: string,
  outcome: Promise<unknown>,
): Promise<unknown> {
  if (seesGameWords(caller)) return outcome;
  return outcome.then(() => {}, (thrown) => {
    const { code } = TagalongError.from(thrown);
    if (code !== "game_refused" && code !== "failed") throw thrown;
    throw new TagalongError(code, `The game refused ${action}; its reason is hidden from you.`);
  });
}
