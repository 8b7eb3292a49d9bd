import { z } from "zod";
import type { Store } from "../../lib/store.ts";
import type { Rule } from "../rule.ts";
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
/** A longer cooldown would outlast a restart by enough to matter, so it waits for no burst. */
const SHORT_COOLDOWN_MS = 10_000;
/** Long enough for the order to go out first. */
const AFTER_ORDER_MS = 2;

/** What each rule has done in each game, kept so that a restart fires nothing twice. */
export class Memory {
  #saved: Saved<z.output<typeof FIRINGS>>;
  #firings: Map<string, Firing>;
  #timer?: ReturnType<typeof setTimeout>;
  #due = Infinity;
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

  recall(rule: Rule, game: string): Firing | undefined {
    return this.#firings.get(keyOf(rule, game));
  }

  /** Writes soon, but not now: the order goes out first. */
  note(rule: Rule, game: string, firing: Firing): void {
    this.#firings.set(keyOf(rule, game), firing);
    this.#writeSoon({ urgent: rule.cooldownMs > SHORT_COOLDOWN_MS });
  }

  /** Writes now, and throws if it cannot: a `once` rule must be on disk before it acts. */
  commit(rule: Rule, game: string, firing: Firing): void {
    const key = keyOf(rule, game);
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

  #writeSoon({ urgent = false } = {}): void {
    const now = performance.now();
    const due = Math.max(now + AFTER_ORDER_MS, urgent ? 0 : this.#writtenAt + WRITE_EVERY_MS);
    if (this.#closed || (this.#timer !== undefined && this.#due <= due)) return;
    clearTimeout(this.#timer);
    this.#due = due;
    this.#timer = setTimeout(() => this.#write(), due - now);
  }
}

function keyOf({ id }: Rule, game: string): string {
  return `${id} ${game}`;
}
