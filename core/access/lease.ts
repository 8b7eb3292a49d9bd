import type { Caller } from "./caller.ts";
import { TagalongError } from "../../lib/errors.ts";

/** One connection's claim on a game. Others' changes wait; the player's side never does. */
export class Lease {
  holder?: Caller;
  #expiry?: ReturnType<typeof setTimeout>;
  #onEnd: () => void;

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
  }

  /** Takes or renews the lease. */
  take(caller: Caller, seconds: number): void {
    if (this.holder && this.holder !== caller) {
      const advice = "Your changes wait until that lease ends.";
      throw new TagalongError("forbidden", `${this.holder.label} has reserved the game. ${advice}`);
    }
    clearTimeout(this.#expiry);
    this.holder = caller;
    this.#expiry = setTimeout(() => this.end(), seconds * 1000);
  }

  end(): void {
    clearTimeout(this.#expiry);
    this.holder = undefined;
    this.#onEnd();
  }

  holdsBack(caller: Caller): boolean {
    if (!this.holder || caller === this.holder || caller.agent === undefined) return false;
    return caller.kind !== "rule" || caller.agent !== this.holder.agent;
  }
}
