import { onAbort } from "../../lib/async.ts";

/** A poll that waits for something to deliver. */
export class HeldPoll {
  readonly reply: Promise<string>;
  open = true;
  /** Whether the mod hung up, which it does within milliseconds when the game dies. */
  cut = false;
  #resolve: (lines: string) => void;
  #timer: ReturnType<typeof setTimeout>;
  #detach?: () => void;

  constructor(seconds: number, signal: AbortSignal) {
    ({ promise: this.reply, resolve: this.#resolve } = Promise.withResolvers<string>());
    this.#timer = setTimeout(() => this.answer(""), seconds * 1000);
    this.#detach = onAbort(signal, () => {
      this.cut = true;
      this.answer("");
    });
  }

  answer(lines: string): void {
    this.open = false;
    clearTimeout(this.#timer);
    this.#detach?.();
    this.#resolve(lines);
  }
}
