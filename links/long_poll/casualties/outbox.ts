import { type Envelope, toLine } from "../envelope.ts";
import { HeldPoll } from "../held_poll.ts";

/**
 * The mod has two connections, so two held polls starve its POSTs. The older one ends after this
 * long, and not at once, or two live pollers would evict each other in a tight loop.
 */
const OVERLAP_MS = 100;

/** Messages for the mod. It acknowledges no delivery, so each goes out once at most. */
export class Outbox {
  #waiting = new Set<Envelope[]>();
  #polls: HeldPoll[] = [];
  #hungUp: () => void;

  /** `hungUp` is called when the mod cuts its only poll, as it does when the game dies. */
  constructor(hungUp: () => void) {
    this.#hungUp = hungUp;
  }

  get polling(): boolean {
    return this.#polls.some(({ open }) => open);
  }

  /** Sends messages in one reply. The returned function takes them back, if they are still here. */
  push(...messages: Envelope[]): () => boolean {
    this.#waiting.add(messages);
    this.#polls.findLast(({ open }) => open)?.answer(this.#drain());
    return () => this.#waiting.delete(messages);
  }

  async poll(seconds: number, signal: AbortSignal): Promise<string> {
    if (this.#waiting.size) return this.#drain();
    const older = this.#polls.at(-1);
    const overlap = older && setTimeout(() => older.answer(""), OVERLAP_MS);
    const poll = new HeldPoll(seconds, signal);
    this.#polls.push(poll);
    const lines = await poll.reply;
    this.#polls = this.#polls.filter((it) => it !== poll);
    if (!older?.open) clearTimeout(overlap);
    if (poll.cut && !this.polling) this.#hungUp();
    return lines;
  }

  release(): void {
    for (const poll of this.#polls) poll.answer("");
  }

  #drain(): string {
    const lines = [...this.#waiting].flat().map(toLine).join("");
    this.#waiting.clear();
    return lines;
  }
}
