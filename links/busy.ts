import { TagalongError } from "../lib/errors.ts";
import type { Game } from "../core/games/game.ts";
import type { Order } from "../core/orders/order.ts";

/** A change waits for one or two of these, so its caller hears before a client drops the call. */
const PATIENCE_MS = 15_000;

const reasons = new WeakMap<Game, number>();

/**
 * Keeps changes waiting until `free` settles, for a mod that may still be running one which was
 * given up. That can take for ever, so a change that has waited long ends without being sent.
 */
export async function keepBusy(game: Game, free: Promise<unknown>): Promise<void> {
  const { queue } = game;
  function count(step: number): void {
    reasons.set(game, (reasons.get(game) ?? 0) + step);
    queue.busy = reasons.get(game)! > 0;
  }
  let seen = queue.orders;
  const timer = setInterval(() => {
    for (const order of seen) queue.withdraw(order, stillBusy(order));
    seen = queue.orders;
  }, PATIENCE_MS);
  count(1);
  await free.catch(() => {});
  clearInterval(timer);
  count(-1);
}

function stillBusy({ action, request }: Order): TagalongError {
  return new TagalongError(
    "game_frozen",
    `${action.name} was not sent: ${request.game} has yet to answer an earlier call. ` +
      "It is loading or hung; try again when it runs, or ask the player to restart it.",
  );
}
