import type { Happening } from "../../core/games/events.ts";
import type { Evaluate, Scope } from "../language/values.ts";
import { type Rule, SHORTEST_LOOP_MS } from "../rule.ts";

const LONGEST_BACK_OFF_MS = 60_000;

/** No event says that state has gone stale, so `for` and `until` are checked this often. */
export const RECHECK_MS = 1000;
/** After this long without a look, the host itself was suspended. */
const LONGEST_GAP_MS = 5000;

/** The latest reading of a game's state. */
export interface Reading {
  /** How many have arrived. */
  number: number;
  /** When the next is overdue. From then on the game may be paused, so `for` does not count. */
  freshUntil: number;
}

/** How a run ended. A withdrawn one did nothing. */
export type Outcome = "done" | "cancelled" | "failed" | "withdrawn";

/**
 * Decides when one rule fires in one game. It has no clock and does nothing itself, so a replay
 * decides exactly as a live game does. Times are in milliseconds.
 */
export class Trigger {
  /** Whether the rule wants to fire, timers aside. */
  holds = false;
  /** Since when the condition has held without a break. */
  since?: number;
  /** Set from when the condition holds to when `until` does. */
  untilPending = false;
  /** The event, if any, with which the condition last held. */
  event?: Happening;
  running = false;
  spent = false;
  failures = 0;
  firedAt = -Infinity;
  endedAt = -Infinity;
  /** It does not fire before this time, for this reason. */
  restsUntil = -Infinity;
  rest: "cooling" | "backing_off" | "damped" = "cooling";
  /** The last reading of state that may have been taken before its own action. */
  actedOn = -1;
  /** How much of `for` has passed. */
  heldMs = 0;
  #lookedAt = 0;
  #freshUntil = 0;

  #condition: Evaluate;
  #hasUntil: boolean;

  constructor(readonly rule: Rule) {
    this.#condition = rule.condition.evaluate;
    this.#hasUntil = rule.until !== undefined;
  }

  /** Whether it was false, still is, and has nothing under way. Most rules are, most of the time. */
  staysIdle(scope: Scope): boolean {
    return this.since === undefined && !this.running && !this.#hasUntil &&
      this.#condition(scope) !== true;
  }

  /** Whether `for` or `until` rests on what earlier readings showed. */
  get reliesOnPast(): boolean {
    return this.untilPending || (this.since !== undefined && this.rule.forMs > 0);
  }

  /** Looks at the game, and returns when the rule should fire: Infinity if time alone won't do. */
  due(scope: Scope, reading: Reading, now: number): number {
    const { rule } = this;
    const met = this.#condition(scope) === true;
    const readyAt = met ? this.#count(reading, now) : Infinity;
    if (!met) this.since = undefined;
    const ready = readyAt <= now;
    if (ready) this.event = scope.event;
    if (rule.until) {
      this.untilPending = ready || (this.untilPending && rule.until.evaluate(scope) !== true);
    }
    this.holds = ready || this.#goesOn(scope);
    if (this.running || this.spent) return Infinity;
    if (!this.holds) return readyAt;
    if (reading.number <= this.actedOn && rule.names.length) return Infinity;
    if (this.restsUntil > now) return this.restsUntil;
    return this.canFill(scope) ? now : Infinity;
  }

  /** Whether the reason for which it fired still stands. */
  stillHolds({ state }: Scope, event: Happening | undefined): boolean {
    return this.rule.condition.evaluate({ state, event }) === true || this.#goesOn({ state });
  }

  /** Whether the first step's parameters are all known. */
  canFill({ state }: Scope): boolean {
    return this.rule.steps[0].parameters.fill({ state, event: this.event }) !== undefined;
  }

  /** Starts `for` and `until` afresh, after a time in which the game could not be seen. */
  restart(): void {
    this.since = undefined;
    this.holds = this.untilPending = false;
  }

  start(now: number): void {
    this.running = true;
    this.firedAt = now;
  }

  end(outcome: Outcome, reading: number, now: number): void {
    const { cooldownMs } = this.rule;
    this.running = false;
    this.actedOn = reading;
    if (outcome === "withdrawn") {
      return this.restFor(this.rule.names.length ? 0 : SHORTEST_LOOP_MS, "cooling", now);
    }
    this.endedAt = now;
    if (outcome === "done") this.failures = 0;
    if (outcome !== "failed") return this.restFor(cooldownMs, "cooling", now);
    const backOff = Math.max(cooldownMs, 1000) * 2 ** ++this.failures;
    this.restFor(Math.max(cooldownMs, Math.min(backOff, LONGEST_BACK_OFF_MS)), "backing_off", now);
  }

  restFor(ms: number, why: Trigger["rest"], now: number): void {
    if (now + ms <= this.restsUntil) return;
    this.restsUntil = now + ms;
    this.rest = why;
  }

  /** Adds the time since the last look, and returns when the condition will have held enough. */
  #count(reading: Reading, now: number): number {
    const { forMs, names } = this.rule;
    if (!forMs) return this.since ??= now;
    if (this.since === undefined || now - this.#lookedAt > LONGEST_GAP_MS) {
      this.since = now;
      this.heldMs = 0;
    } else {
      this.heldMs += Math.max(0, Math.min(now, this.#freshUntil) - this.#lookedAt);
    }
    this.#lookedAt = now;
    this.#freshUntil = names.length ? reading.freshUntil : Infinity;
    const readyAt = now + Math.max(0, forMs - this.heldMs);
    return readyAt <= this.#freshUntil ? readyAt : Infinity;
  }

  /** An unknown `until` fires nothing, unless all that it lacks is its event. */
  #goesOn(scope: Scope): boolean {
    if (!this.untilPending) return false;
    const over = this.rule.until!.evaluate(scope);
    return over === false || (over === undefined && this.rule.until!.events.length > 0);
  }
}
