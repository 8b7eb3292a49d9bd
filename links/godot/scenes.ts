import type { Caller } from "../../core/access/caller.ts";
import type { Order } from "../../core/orders/order.ts";

/**
 * Which scene each order means. All callers share one connection, on which the editor works on
 * the scene that was opened last, so one caller's `scene_open` must not move another's edits.
 */
export class Scenes {
  /** The scene that was last brought to the front. Check before relying on it. */
  front?: string;
  /** For callers who may edit and have chosen none, such as each run of `tagalong call`. */
  shared?: string;
  #chosen = new WeakMap<Caller | Order, { scene?: string }>();
  #opened = new Set<string | undefined>();
  #running = new Set<Promise<unknown>>();
  #turn: Promise<unknown> = Promise.resolve();

  /** Undefined means whichever is in front. */
  meantBy(order: Order): string | undefined {
    const { scene } = this.#chosen.get(order) ?? this.#chosen.get(order.caller) ?? {};
    if (this.#opened.has(scene)) return scene;
    return order.caller.may("act") ? this.shared : undefined;
  }

  /** Records a `scene_open`. It is a read, so it has overtaken the changes that are `waiting`. */
  choose(caller: Caller, scene: string, waiting: Order[], hasOpened: boolean): void {
    if (this.shared) this.#opened.add(this.shared);
    for (const order of waiting) this.#chosen.set(order, { scene: this.meantBy(order) });
    this.#opened.add(scene);
    this.#chosen.set(caller, { scene });
    // One client's failure stops no other, but a `tagalong call` is followed by the next.
    if (caller.may("act") && (hasOpened || !caller.client)) this.shared = scene;
  }

  closed(scene: string): void {
    this.#opened.delete(scene);
    if (this.front === scene) this.front = undefined;
    if (this.shared === scene) this.shared = undefined;
  }

  /** Starts `work` right after `prepare`, with no other call's `prepare` between the two. */
  async inTurn<T>(prepare: () => Promise<unknown>, work: () => Promise<T>): Promise<T> {
    const started = this.#turn.then(prepare).then(() => {
      const result = work().finally(() => this.#running.delete(result));
      this.#running.add(result);
      return { result };
    });
    this.#turn = started.catch(() => {});
    return await (await started).result;
  }

  /** Resolves once no call is at work on the scene in front. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.#running);
  }
}
