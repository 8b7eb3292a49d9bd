import { delay } from "../../lib/async.ts";
import type { Watch } from "./link.ts";

export interface Readings {
  /** Takes one reading into state, and never rejects. */
  read(name: string, watch: Watch): Promise<void>;
  forget(name: string): void;
}

/** Polls read-only actions into state, each only while something needs it. */
export class Watches {
  #watches: Map<string, Watch>;
  #readings: Readings;
  #polls = new Map<string, { users: number; stop: AbortController }>();

  constructor(watches: Record<string, Watch>, readings: Readings) {
    this.#watches = new Map(Object.entries(watches));
    this.#readings = readings;
  }

  get names(): string[] {
    return [...this.#watches.keys()];
  }

  /** Takes one fresh reading of those names that are watches. */
  async refresh(names: Iterable<string> = this.#watches.keys()): Promise<void> {
    await Promise.all(
      this.#among(names).map((name) => this.#readings.read(name, this.#watches.get(name)!)),
    );
  }

  /** Keeps those names that are watches current, until the returned function is called once. */
  need(names: Iterable<string>): () => void {
    const polls = this.#among(names).map((name) => {
      const poll = this.#polls.get(name) ?? this.#startPolling(name);
      poll.users++;
      return { name, poll };
    });
    return () => {
      for (const { name, poll } of polls) {
        if (--poll.users > 0) continue;
        poll.stop.abort();
        this.#polls.delete(name);
      }
    };
  }

  close(): void {
    this.#watches.clear();
    for (const { stop } of this.#polls.values()) stop.abort();
  }

  #among(names: Iterable<string>): string[] {
    return [...new Set(names)].filter((name) => this.#watches.has(name));
  }

  #startPolling(name: string): { users: number; stop: AbortController } {
    const watch = this.#watches.get(name)!;
    const poll = { users: 0, stop: new AbortController() };
    this.#polls.set(name, poll);
    // A value from an earlier need would look as fresh as the rest of the state.
    this.#readings.forget(name);
    (async () => {
      while (!poll.stop.signal.aborted) {
        await this.#readings.read(name, watch);
        await delay((watch.every ?? 1) * 1000, poll.stop.signal).catch(() => {});
      }
    })();
    return poll;
  }
}
