import { z } from "zod";
import type { Store } from "../../core/store.ts";
import { Saved } from "../saved.ts";

const FIRING = z.object({
  count: z.number(),
  /** When it last began or ended, by the calendar. */
  time: z.number(),
  spent: z.boolean().optional(),
});

export type Firing = z.output<typeof FIRING>;

const FIRINGS = z.object({ firings: z.record(z.string(), FIRING).default({}) });

/** A write blocks for as long as the disk takes, so a burst of firings shares one. */
const WRITE_EVERY_MS = 500;

/** What each rule has done in each game, kept so that a restart fires nothing twice. */
export class Memory {
  #saved: Saved<z.output<typeof FIRINGS>>;
  #firings: Map<string, Firing>;
  #timer?: ReturnType<typeof setTimeout>;
  #writtenAt = -Infinity;
  #writeProblem?: string;
  #closed = false;

  constructor(store: Store) {
    this.#saved = new Saved(store, "firings", FIRINGS);
    this.#firings = new Map(Object.entries(this.#saved.read((it) => it.firings) ?? {}));
  }

  get problem(): string | undefined {
    return this.#saved.problem ?? this.#writeProblem;
  }

  recall(rule: string, game: string): Firing | undefined {
    return this.#firings.get(`${rule} ${game}`);
  }

  /** Writes soon, but not now: the order goes out first. */
  note(rule: string, game: string, firing: Firing): void {
    this.#firings.set(`${rule} ${game}`, firing);
    this.#writeSoon();
  }

  /** Writes now, and throws if it cannot: a `once` rule must be on disk before it acts. */
  commit(rule: string, game: string, firing: Firing): void {
    const key = `${rule} ${game}`;
    this.#saved.write({ firings: { ...Object.fromEntries(this.#firings), [key]: firing } });
    this.#firings.set(key, firing);
  }

  keepOnly(rules: Set<string>): void {
    for (const key of this.#firings.keys()) {
      if (rules.has(key.slice(0, key.indexOf(" ")))) continue;
      this.#firings.delete(key);
      this.#writeSoon();
    }
  }

  close(): void {
    this.#closed = true;
    if (this.#timer !== undefined) this.#write();
  }

  #write(): void {
    clearTimeout(this.#timer);
    this.#timer = this.#writeProblem = undefined;
    this.#writtenAt = performance.now();
    try {
      this.#saved.write({ firings: Object.fromEntries(this.#firings) });
    } catch (error) {
      this.#writeProblem = (error as Error).message;
    }
  }

  #writeSoon(): void {
    if (this.#closed) return;
    const wait = Math.max(2, this.#writtenAt + WRITE_EVERY_MS - performance.now());
    this.#timer ??= setTimeout(() => this.#write(), wait);
  }
}
