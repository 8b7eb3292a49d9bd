import { within } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Order } from "../../core/orders/order.ts";
import { call } from "./call.ts";
import type { Method } from "./catalogue/table.ts";
import type { Channel } from "./channel.ts";
import { timeoutFor } from "./timeouts.ts";

export const HALTED = "the game is halted in the debugger. debugger_get_log shows why, and " +
  "debug_continue or game_stop ends that";
const HALT_CHECK_MS = 500;

/**
 * Calls to the running game. A stuck game must not hold up the queue, because the editor's actions
 * are how it gets mended. So until it has caught up, calls to it are refused instead.
 */
export class Runtime {
  /** Why the game has yet to get to an earlier call. */
  #stuck?: string;

  /** A game that is halted answers nothing, so `isHalted` has to ask the editor. */
  constructor(readonly channel: Channel, readonly isHalted: () => Promise<boolean>) {}

  async run(method: Method, params: Fields, order: Order): Promise<Fields> {
    const { name } = order.action;
    if (this.#stuck) {
      throw new TagalongError("game_frozen", `${name} was not sent: ${this.#stuck}.`);
    }
    const halted = new AbortController();
    const check = setInterval(
      async () => await this.isHalted() && halted.abort(HALTED),
      HALT_CHECK_MS,
    );
    try {
      return await call(this.channel, method.method, params, {
        name,
        changes: !method.readOnly,
        timeoutMs: timeoutFor(method, params),
        signal: order.signal,
        hopeless: halted.signal,
        onOverdue: (request) => {
          request.forget();
          this.#refuseUntilCaughtUp("the game has stopped answering");
        },
      });
    } finally {
      clearInterval(check);
      if (halted.signal.aborted) this.#refuseUntilCaughtUp(HALTED);
    }
  }

  /** Gives a game that was told to continue a moment to do so, so that the next call is sent. */
  async resumed(): Promise<void> {
    await within(1000, this.channel.caughtUp());
  }

  async #refuseUntilCaughtUp(why: string): Promise<void> {
    this.#stuck = why;
    await this.channel.caughtUp();
    this.#stuck = undefined;
  }
}
