import { onAbort } from "../../../lib/async.ts";
import { type TagalongError, unknownOutcome } from "../../../lib/errors.ts";
import type { Game } from "../../../core/games/game.ts";
import type { Fields } from "../../../lib/json.ts";
import { Listeners } from "../../../lib/listeners.ts";
import type { Order } from "../../../core/orders/order.ts";
import type { Outbox } from "./outbox.ts";
import type { Questions } from "./questions.ts";
import type { Result } from "./wire.ts";

const BUSY = "Busy with another order";

/** No action has this name, so the order does nothing, and its refusal tells busy from free. */
const PROBE = { id: "probe", action: "tagalong_probe", parameters: {} };

/** Seconds of game time before an order is given up, since a walk has no limit and can jam. */
const GIVE_UP_AFTER = 120;
/** Seconds for which the slot is taken by something else before callers are told how to free it. */
const ADVISE_AFTER = 10;
/** While game time runs, the mod shows it at least every 5.5 s. */
const PAUSED_MS = 6000;

interface Open extends PromiseWithResolvers<Result> {
  id: string;
  order: Order;
  withdraw(): boolean;
}

/** The mod's one place for an order. Nothing on the wire empties it, and the F6 panel shares it. */
export class Slot {
  #outbox: Outbox;
  #questions: Questions;
  #game: () => Game | undefined;
  #open?: Open;
  /** Whether something that is no open order of ours holds it; unknown until the first probe. */
  #taken?: boolean;
  #changed = new Listeners();
  #sent = 0;
  /** How long the present holder has had it. */
  #seconds = 0;
  #tickedAt = -Infinity;
  #closed?: TagalongError;

  constructor(outbox: Outbox, questions: Questions, game: () => Game | undefined) {
    this.#outbox = outbox;
    this.#questions = questions;
    this.#game = game;
  }

  get taken(): boolean {
    return this.#taken === true;
  }

  /** Runs one of the mod's orders for `order`, unless `check` throws first. Returns the verdict. */
  async run(
    order: Order,
    action: string,
    parameters: Fields,
    check: () => Promise<void>,
  ): Promise<Result> {
    while (true) {
      if (!this.#taken) await check();
      if (this.#closed) throw this.#closed;
      order.signal.throwIfAborted();
      if (this.#taken) {
        await this.#change(order.signal);
        order.request.check?.();
        continue;
      }
      const result = await this.#send(order, action, parameters);
      if (result.error !== BUSY) return result;
      // This refusal proves that it did not run, so it can go again.
      this.#setTaken(true);
    }
  }

  settle(result: Result): void {
    if (result.id === PROBE.id) this.#questions.answer(result);
    else if (result.id === this.#open?.id) this.#open.resolve(result);
    else if (this.#taken) this.check().catch(() => {});
  }

  timePassed(): void {
    this.#tickedAt = performance.now();
  }

  /** Finds what the mod never reports: a lost order or result, the F6 stop button, a jam. */
  async check(): Promise<void> {
    const open = this.#open;
    if (!open && this.#taken === false) return;
    const [answer] = await this.#questions.ask([{ type: "order", data: PROBE }]);
    if (open !== this.#open) return;
    const busy = (answer as Result).error === BUSY;
    const paused = performance.now() - this.#tickedAt > PAUSED_MS;
    if (!paused) this.#seconds++;
    if (!open) {
      this.#setTaken(busy);
      if (!paused && this.#seconds === ADVISE_AFTER) this.#advise();
    } else if (!busy) {
      this.#giveUp(open, "a message was lost, or the player stopped it in the F6 panel");
    } else if (this.#seconds > GIVE_UP_AFTER) {
      this.#setTaken(true);
      this.#giveUp(open, `the mod is still busy with it after ${GIVE_UP_AFTER} s`);
    }
  }

  close(error: TagalongError, why: string): void {
    this.#closed = error;
    if (this.#open?.withdraw()) this.#open.reject(error);
    else if (this.#open) this.#giveUp(this.#open, why);
    this.#setTaken(false);
  }

  async #send(order: Order, action: string, parameters: Fields): Promise<Result> {
    const id = `${order.id}.${++this.#sent}`;
    const withdraw = this.#outbox.push({ type: "order", data: { id, action, parameters } });
    const open: Open = this.#open = { id, order, withdraw, ...Promise.withResolvers() };
    this.#seconds = 0;
    const detach = onAbort(order.signal, () => withdraw() && open.reject(order.signal.reason));
    try {
      return await open.promise;
    } finally {
      detach();
      this.#open = undefined;
    }
  }

  #giveUp({ order, reject }: Open, cause: string): void {
    reject(unknownOutcome(order.action.name, cause));
  }

  #setTaken(taken: boolean): void {
    if (taken === this.#taken) return;
    this.#taken = taken;
    this.#seconds = 0;
    this.#changed.tell();
    const game = this.#game();
    if (game) game.queue.busy = taken;
  }

  /** Resolves when the slot changes hands or `signal` aborts. */
  async #change(signal: AbortSignal): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const detachers = [this.#changed.add(resolve), onAbort(signal, resolve)];
    await promise;
    for (const detach of detachers) detach();
  }

  #advise(): void {
    this.#game()?.emit("mod_busy", {
      why: "Orders wait while the mod runs another, which only the player can end: " +
        "F6 in the game, then the stop-following button.",
    });
  }
}
