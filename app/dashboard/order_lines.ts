/** Orders on the timeline. Each is told of once, however often it makes way for others. */
import { clip } from "../../lib/errors.ts";
import type { Order, OrderRecord } from "../../core/orders/order.ts";
import { actionInWords, capitalized } from "./page/parts/phrases.ts";
import type { Entry } from "./page/wire.ts";
import { actorOf } from "./titles.ts";

export type Words = Omit<Entry, "key" | "time" | "game">;

const OUTCOMES: Record<string, string> = {
  failed: "failed",
  cancelled: "was ended",
  unknown: "has no known result",
};

/** Whether an order is told of before it ends. A rule's firing has a line of its own. */
export function isToldEarly({ action, status, caller }: Order): boolean {
  return action.standing || status === "running" && caller.kind !== "rule" && action.name !== "say";
}

export function orderGiven({ actor, action, parameters }: OrderRecord): Words {
  const { doing, details } = actionInWords(action, parameters);
  return { ...actorOf(actor), what: `ordered: ${doing}`, detail: details };
}

/** Undefined if there is nothing to add to what was told. */
export function orderEnded(record: OrderRecord, isTold: boolean): Words | undefined {
  const { actor, action, parameters, status, yielded, said, error = "" } = record;
  if (said && status === "done") {
    return { ...actorOf(actor), what: "in the game", detail: said, tone: "speech" };
  }
  const given = orderGiven(record);
  const outcome = !yielded && OUTCOMES[status];
  if (!outcome) return isTold ? undefined : given;
  const who = isTold ? capitalized(actionInWords(action, parameters).doing) : given.who;
  return {
    kind: given.kind,
    who,
    what: isTold ? outcome : `${given.what}, which ${outcome}`,
    detail: clip(capitalized(error.replace(`${action} was cancelled: `, "")), 400),
    tone: status === "cancelled" ? undefined : "bad",
  };
}
