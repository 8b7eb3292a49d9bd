import type { Context, State, StateOptions } from "../api.ts";
import { within } from "../../lib/async.ts";
import type { Caller } from "../access/caller.ts";
import type { Call } from "./command.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Game } from "../games/game.ts";
import { type Fields, keepPaths } from "../../lib/json.ts";
import type { Games } from "../games/games.ts";
import { cancellerOf } from "../orders/cancellation.ts";
import type { Order } from "../orders/order.ts";
import { permitOrder, type Policy } from "../access/permit.ts";
import { changes } from "../games/state.ts";
import { gameWords, visibleOutcome, visibleState } from "../access/fog.ts";

/** What a running command needs from the core. */
export interface Dispatcher extends Policy {
  readonly games: Games;
  dispatch(name: string, args: unknown, call: Call): Promise<unknown>;
}

/** What a command is given. Everything in it acts with the caller's rights. */
export function createContext(core: Dispatcher, call: Call): Context {
  const game = (): Promise<Game> => core.games.reach(call.caller, call.game);
  return {
    game: {
      order: <T>(action: string, parameters?: Fields) =>
        order(core, call, action, parameters) as Promise<T>,
      state: async (options) => readState(await game(), call.caller, options),
      can: async (action) => (await game()).findAction(action) !== undefined,
    },
    call: <T>(name: string, args?: Fields) => core.dispatch(name, args, call) as Promise<T>,
    async waitFor<T>(condition: string, options?: Fields): Promise<T> {
      const outcome = await core.dispatch("wait_for", { condition, ...options }, call);
      if ((outcome as Fields).met) return outcome as T;
      throw new TagalongError("timeout", `${quote(condition)} never held: ${quote(outcome, 300)}`);
    },
    log: (message) => call.log?.(String(message)),
    assert(condition, message): void {
      const error = condition ? undefined : `Assertion failed: ${message}`;
      call.trace?.({ kind: "assertion", name: message, error });
      if (error) throw new TagalongError("failed", error);
    },
    progress: (progress) => call.progress?.(progress, call.depth),
    signal: call.signal,
  };
}

/** The one way from a caller to a game: convert and validate, permit, queue, await the result. */
export async function order(
  core: Dispatcher,
  call: Call,
  name: string,
  input: unknown,
): Promise<unknown> {
  const { caller, signal } = call;
  const game = await core.games.reach(caller, call.game);
  const { action, parameters } = game.prepare(name, input);
  permitOrder(core, call, game, action);
  if (game.status === "frozen") {
    const advice = "It is paused, loading or hung; try again when it runs.";
    throw new TagalongError("game_frozen", `${game.name} is not running frames. ${advice}`);
  }
  const placed = game.queue.place({
    game: game.name,
    action,
    parameters,
    caller,
    signal,
    progress: gameWords(caller, (it) => call.progress?.(it, (call.depth ?? 0) + 1)),
    check(): void {
      permitOrder(core, call, game, action);
      if (!action.readOnly) call.check?.();
    },
  });
  if (action.standing) core.games.standingOwners.note(game.identity, action.name, caller);
  const outcome = action.standing ? started(core.games, placed) : placed.outcome();
  return await visibleOutcome(caller, action.name, outcome);
}

/** A standing order has no end to wait for, only the chance that the game refuses it. */
async function started({ events }: Games, order: Order): Promise<unknown> {
  await within(1000, Promise.race([order.underWay, order.outcome()]));
  if (order.status === "done") return order.outcome();
  // No call is left to carry the news of its end.
  const { caller, action: { name: action }, request: { game } } = order;
  visibleOutcome(caller, action, order.outcome()).catch((error) => {
    if (caller.kind !== "agent" || cancellerOf(error) === caller) return;
    const data = { order: order.id, code: error.code, why: error.message };
    events.add({ type: "order_ended", game, to: caller.agent, data });
  });
  return `${order.action.name} is a standing order (${order.id}, ${order.status}): ` +
    "it yields to other orders, resumes after them, and lasts until stop.";
}

const lastReadings = new WeakMap<Caller, { game: Game; state: Fields }>();

async function readState(game: Game, caller: Caller, options: StateOptions = {}): Promise<State> {
  const { names, changed, remember = changed } = options;
  await game.watches.refresh(names);
  const pick = (state: Fields): Fields =>
    names ? keepPaths(state, names.map((name) => [name])) as Fields : state;
  const visible = visibleState(caller, game.state);
  const last = lastReadings.get(caller);
  const before = last?.game === game ? last.state : {};
  if (remember) {
    lastReadings.set(caller, { game, state: names ? { ...before, ...pick(visible) } : visible });
  }
  const state = changed ? changes(pick(before), pick(visible)) : pick(visible);
  return game.stale && game.readings ? { ...state, stale_seconds: Math.round(game.age) } : state;
}
