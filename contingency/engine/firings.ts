import { z } from "zod";
import type { Game } from "../../core/games/game.ts";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";
import type { Rule } from "../rule.ts";

const FIRING = z.object({
  count: z.number(),
  /** When it last began or ended, by the calendar. */
  time: z.number(),
  spent: z.boolean().optional(),
});

export type Firing = z.output<typeof FIRING>;

/** A key is "FINGERPRINT IDENTITY". Older ones are "ID NAME": see `convertOldKeys`. */
const FIRINGS = z.object({ firings: z.record(z.string(), FIRING).default({}) });

/** A write blocks for as long as the disk takes, so a burst of firings shares one. */
const WRITE_EVERY_MS = 500;
/** A longer cooldown would outlast a restart by enough to matter, so it waits for no burst. */
const SHORT_COOLDOWN_MS = 10_000;
/** Long enough for the order to go out first. */
const AFTER_ORDER_MS = 2;
/** How many firings are kept of rules that have left the player's files, and may come back. */
const MAX_MISSING = 1000;

/** What each rule has done in each game, kept so that a restart fires nothing twice. */
export class Firings {
  #file: StoredFile<z.output<typeof FIRINGS>>;
  #firings: Map<string, Firing>;
  #timer?: ReturnType<typeof setTimeout>;
  #due = Infinity;
  #writtenAt = -Infinity;
  #converted = false;
  #closed = false;

  constructor(store: Store) {
    this.#file = new StoredFile(store, "firings", { shape: FIRINGS });
    this.#firings = new Map(Object.entries(this.#file.value.firings));
  }

  get problem(): string | undefined {
    return this.#file.problem;
  }

  recall(rule: Rule, game: Game): Firing | undefined {
    return this.#firings.get(keyOf(rule, game)) ??
      this.#firings.get(`${rule.fingerprint} named ${game.name}`);
  }

  /** Writes soon, but not now: the order goes out first. */
  note(rule: Rule, game: Game, firing: Firing): void {
    this.#firings.set(keyOf(rule, game), firing);
    this.#writeSoon({ urgent: rule.cooldownMs > SHORT_COOLDOWN_MS });
  }

  /** Writes now, and throws if it cannot: a `once` rule must be on disk before it acts. */
  commit(rule: Rule, game: Game, firing: Firing): void {
    const key = keyOf(rule, game);
    this.#file.write({ firings: { ...Object.fromEntries(this.#firings), [key]: firing } });
    this.#firings.set(key, firing);
  }

  /** Converts the keys of these rules that name a game where they should give its identity. */
  convertOldKeys(rules: Rule[]): void {
    const byId = new Map(rules.map((rule) => [rule.id, rule]));
    for (const [key, firing] of [...this.#firings]) {
      const rule = byId.get(ruleOf(key));
      if (!rule) continue;
      this.#converted = true;
      this.#firings.delete(key);
      this.#firings.set(key.replace(rule.id, `${rule.fingerprint} named`), firing);
    }
  }

  /** Arms rules again in every game, unless a copy is among those in force. */
  forget(rules: Rule[], inForce: Rule[]): void {
    const fingerprints = new Set(rules.map(({ fingerprint }) => fingerprint));
    for (const { fingerprint, enabled } of inForce) if (enabled) fingerprints.delete(fingerprint);
    this.#delete([...this.#firings.keys()].filter((key) => fingerprints.has(ruleOf(key))));
  }

  /** Arms the rules that are switched off, and drops old firings of rules that have gone. */
  tidy(rules: Rule[]): void {
    if (this.#converted) this.#writeSoon();
    this.#converted = false;
    this.forget(rules.filter(({ enabled }) => !enabled), rules);
    const present = new Set(rules.map(({ fingerprint }) => fingerprint));
    const missing = [...this.#firings].filter(([key]) => !present.has(ruleOf(key)))
      .sort(([, a], [, b]) => Number(!a.spent) - Number(!b.spent) || b.time - a.time);
    this.#delete(missing.slice(MAX_MISSING).map(([key]) => key));
  }

  close(): void {
    this.#closed = true;
    if (this.#timer !== undefined) this.#write();
    this.#file.close();
  }

  #delete(keys: string[]): void {
    for (const key of keys) this.#firings.delete(key);
    if (keys.length) this.#writeSoon();
  }

  #write(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writtenAt = performance.now();
    this.#file.keep({ firings: Object.fromEntries(this.#firings) });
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

function keyOf({ fingerprint }: Rule, game: Game): string {
  return `${fingerprint} ${game.identity}`;
}

function ruleOf(key: string): string {
  return key.slice(0, key.indexOf(" "));
}
