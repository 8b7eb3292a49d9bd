import { type Envelope, toLine } from "../envelope.ts";
import { HeldPoll } from "../held_poll.ts";

/** Messages for one mod. Each is delivered in every poll until the mod acknowledges its number. */
export class Outbox {
  #unacknowledged: Envelope[] = [];
  #seq = 0;
  #poll?: HeldPoll;

  get polling(): boolean {
    return this.#poll?.open ?? false;
  }

  get cut(): boolean {
    return this.#poll?.cut ?? false;
  }

  push(message: Envelope): void {
    this.#unacknowledged.push(message);
    if (this.#poll?.open) this.#poll.answer(this.#lines());
  }

  /** Takes a message back. False if a reply has carried it, so that the mod may have it. */
  withdraw(message: Envelope): boolean {
    if (message.seq !== undefined) return false;
    this.#unacknowledged = this.#unacknowledged.filter((it) => it !== message);
    return true;
  }

  acknowledge(ack: number): void {
    this.#unacknowledged = this.#unacknowledged.filter(({ seq = Infinity }) => seq > ack);
  }

  poll(seconds: number, signal: AbortSignal): Promise<string> | string {
    this.release();
    if (this.#unacknowledged.length) return this.#lines();
    this.#poll = new HeldPoll(seconds, signal);
    return this.#poll.reply;
  }

  release(): void {
    this.#poll?.answer("");
    this.#poll = undefined;
  }

  #lines(): string {
    for (const message of this.#unacknowledged) message.seq ??= ++this.#seq;
    return this.#unacknowledged.map(toLine).join("");
  }
}
