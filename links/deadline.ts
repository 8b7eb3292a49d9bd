import { onAbort } from "../lib/async.ts";
import { type ErrorCode, TagalongError, unknownOutcome } from "../lib/errors.ts";
import type { Action } from "../core/games/action.ts";
import type { Order } from "../core/orders/order.ts";

/**
 * The reply to an order that a mod which cannot cancel has been sent. A read is given up when it
 * is cancelled; a change runs on, so it is waited for. `onGiveUp` runs before the order fails.
 */
export function awaitReply<T>(
  order: Order,
  reply: Promise<T>,
  { seconds, onGiveUp }: { seconds: number; onGiveUp(): void },
): Promise<T> {
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  const giveUp = (error: unknown): void => {
    onGiveUp();
    reject(error);
  };
  const late = `the game did not answer in ${Math.round(seconds)} s`;
  const timer = setTimeout(() => giveUp(noReply(order.action, "timeout", late)), seconds * 1000);
  const cancel = order.action.readOnly ? order.signal : undefined;
  const detach = onAbort(cancel, () => giveUp(cancel!.reason));
  reply.then(resolve, ({ message }) => reject(noReply(order.action, "no_game", message)));
  return promise.finally(() => {
    clearTimeout(timer);
    detach();
  });
}

/** A read that got no reply has merely failed, but a change may have run. */
export function noReply(
  { name, readOnly }: Pick<Action, "name" | "readOnly">,
  code: ErrorCode,
  why: string,
): TagalongError {
  return readOnly
    ? new TagalongError(code, `${name} has no result: ${why}.`)
    : unknownOutcome(name, why);
}

/** The order never left, so it is safe to repeat. */
export function notSent({ action }: Order, why: string): TagalongError {
  return new TagalongError("no_game", `${action.name} was not sent: ${why}`);
}
