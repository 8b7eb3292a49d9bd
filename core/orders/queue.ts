import { onAbort, whyAborted } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import { LIMITS } from "../../lib/limits.ts";
import type { Caller } from "../access/caller.ts";
import { cancellerOf } from "./cancellation.ts";
import { Order, type OrderRequest } from "./order.ts";

/** What a queue needs from its game. */
export interface QueueOwner {
  send(order: Order): Promise<unknown>;
  /** Whom orders concern now. */
  body(): unknown;
  /** Whether a waiting order must go on waiting, as it does under another's lease. */
  holdsBack(order: Order): boolean;
  ended(order: Order): void;
}

/** Runs one game's changes one at a time: by rank, then first in, first out. */
export class Queue {
  #owner: QueueOwner;
  #waiting: Order[] = [];
  #running?: Order;
  /** Every order that has not ended, with the function that detaches it from its caller. */
  #open = new Map<Order, () => void>();
  #busy = false;
  #errands = 0;
  #closed?: TagalongError;

  constructor(owner: QueueOwner) {
    this.#owner = owner;
  }

  /** The orders that have not ended, oldest first. */
  get orders(): Order[] {
    return [...this.#open.keys()];
  }

  /** Set by a link while the mod does something that is no order of ours. Changes wait. */
  get busy(): boolean {
    return this.#busy;
  }

  set busy(busy: boolean) {
    this.#busy = busy;
    this.advance();
  }

  /** A link passes `id` to take over an order that an earlier host left running. */
  place(request: OrderRequest, id?: string): Order {
    if (this.#closed) throw this.#closed;
    // Rules and the player get as many again, so that no agent can crowd them out.
    if (this.#open.size >= LIMITS.orders * (request.caller.kind === "agent" ? 1 : 2)) {
      const advice = "Wait for some to end, or stop them.";
      throw new TagalongError("limit", `${LIMITS.orders} orders are already open. ${advice}`);
    }
    const order = new Order(request, id);
    order.body = this.#owner.body();
    if (order.action.standing) {
      const standing = this.orders.filter(({ action }) => action.standing);
      for (const old of standing) this.cancel(old, `${order.caller.label} replaced it`);
    }
    this.#admit(order, (waiting) => rank(waiting) > rank(order));
    this.advance();
    if (order.status === "queued") this.#announce(order);
    return order;
  }

  /** Withdraws a waiting order, or asks the mod to cancel a running one. */
  cancel(order: Order, why: string, by?: Caller): void {
    order.askToCancel(why, { by });
    this.withdraw(order, order.signal.reason);
  }

  /** Ends an order with this error, if it is still waiting. */
  withdraw(order: Order, error: TagalongError): void {
    if (order.status === "queued") this.#end(order, undefined, error);
  }

  /** Runs work of many orders. A standing order would otherwise pull the body away between them. */
  async runErrand<T>(work: () => T): Promise<Awaited<T>> {
    this.#errands++;
    try {
      return await work();
    } finally {
      this.#errands--;
      this.advance();
    }
  }

  /** Whether a standing order sits out because the game has switched bodies. */
  isPaused(order: Order): boolean {
    return order.action.standing === true && order.body !== this.#owner.body();
  }

  /** Starts or interrupts whatever is due. Call it when a `QueueOwner` answer may have changed. */
  advance(): void {
    while (true) {
      const next = this.#waiting.find((it) => this.#mayStart(it));
      if (this.#running) return this.#makeWay(this.#running, next);
      if (!next || this.#busy || this.#closed) return;
      this.#waiting.splice(this.#waiting.indexOf(next), 1);
      this.#start(next);
    }
  }

  /** Ends the waiting orders. The link settles those that it was given. */
  close(error: TagalongError): void {
    this.#closed = error;
    for (const order of this.#waiting.splice(0)) this.#end(order, undefined, error);
  }

  #mayStart(order: Order): boolean {
    const awaitsErrand = this.#errands > 0 && order.action.standing && order.id !== order.firstId;
    return !awaitsErrand && !this.isPaused(order) && !this.#owner.holdsBack(order);
  }

  #admit(order: Order, goesBefore: (waiting: Order) => boolean): void {
    const { signal, caller } = order.request;
    this.#open.set(order, () => {});
    const detach = onAbort(signal, () => {
      // What a leaver has already set going is left to finish.
      if (caller.left && order.status === "running") return;
      this.cancel(order, whyAborted(signal!), cancellerOf(signal!.reason));
    });
    if (order.status !== "queued") return;
    this.#open.set(order, detach);
    if (skipsQueue(order)) return this.#start(order);
    const place = this.#waiting.findIndex(goesBefore);
    this.#waiting.splice(place < 0 ? this.#waiting.length : place, 0, order);
  }

  /** An order that starts at once needs no notices, and would pay for them in every call. */
  #announce(order: Order): void {
    order.waited = true;
    order.request.progress?.({ message: order.status });
  }

  #makeWay(running: Order, next: Order | undefined): void {
    if (running.signal.aborted) return;
    if (this.isPaused(running)) {
      running.askToCancel("the game switched bodies", { yielding: true });
    } else if (next && rank(next) < rank(running)) {
      const why = `${next.caller.label} interrupted it with ${next.action.name}`;
      running.askToCancel(why, { yielding: true });
    }
  }

  #start(order: Order): void {
    try {
      if (order.body === "companion" && this.#owner.body() === "human") {
        const cause = "it was meant for the companion, and the game has switched to the human";
        throw new TagalongError("cancelled", `${order.action.name} was not sent: ${cause}.`);
      }
      order.request.check?.();
    } catch (error) {
      return this.#end(order, undefined, TagalongError.from(error));
    }
    order.status = "running";
    if (!skipsQueue(order)) this.#running = order;
    if (order.waited) this.#announce(order);
    Promise.try(() => this.#owner.send(order))
      .then(
        (result) => this.#end(order, result),
        (error) => this.#end(order, undefined, TagalongError.from(error)),
      )
      .then(() => this.advance());
  }

  #end(order: Order, result: unknown, error?: TagalongError): void {
    this.#open.get(order)?.();
    this.#open.delete(order);
    if (order === this.#running) this.#running = undefined;
    else if (order.status === "queued") this.#waiting = this.#waiting.filter((it) => it !== order);
    order.end(result, error);
    if (order.status === "cancelled" && this.#resumes(order)) {
      const successor = order.successor = new Order(order.request);
      successor.body = order.body;
      successor.firstId = order.firstId;
      this.#admit(successor, (waiting) => rank(waiting) >= rank(successor));
    }
    this.#owner.ended(order);
  }

  #resumes({ yielding, action, body }: Order): boolean {
    if (!yielding || this.#closed) return false;
    return action.standing === true || (action.resumable === true && body === this.#owner.body());
  }
}

function skipsQueue({ action }: Order): boolean {
  return action.readOnly === true || action.concurrent === true;
}

function rank({ action, caller }: Order): number {
  return action.standing ? Infinity : caller.rank;
}
