import type { Happening } from "../../core/games/events.ts";
import type { Scope } from "../language/values.ts";
import { type Rule, SHORTEST_LOOP_MS } from "../rule.ts";

const LONGEST_BACK_OFF_MS = 60_000;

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
  latched = false;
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
  #wasFalse = false;

  constructor(readonly rule: Rule) {}

  /** Whether nothing but a change in what its condition reads can matter to it. */
  get quiet(): boolean {
    return this.#wasFalse && !this.latched && !this.running && !this.rule.events.length;
  }

  /** Whether `for` or `until` rests on what earlier readings showed. */
  get reliesOnPast(): boolean {
    return this.latched || (this.since !== undefined && this.rule.forMs > 0);
  }

  /** Looks at the game, and returns when the rule should fire: Infinity if time alone won't do. */
  due(scope: Scope, reading: number, now: number): number {
    const { rule } = this;
    const met = rule.condition.evaluate(scope) === true;
    this.#wasFalse = !met;
    this.since = met ? this.since ?? now : undefined;
    const ripeAt = met ? this.since! + rule.forMs : Infinity;
    const ripe = ripeAt <= now;
    if (ripe) this.event = scope.event;
    if (rule.until) this.latched = ripe || (this.latched && rule.until.evaluate(scope) !== true);
    this.holds = ripe || this.#goesOn(scope);
    if (this.running || this.spent) return Infinity;
    if (!this.holds) return ripeAt;
    if (reading <= this.actedOn && rule.names.length) return Infinity;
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

  /** The game is out of sight, so nothing is known to have held meanwhile. */
  restart(): void {
    this.since = undefined;
    this.holds = this.latched = this.#wasFalse = false;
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

  /** An unknown `until` fires nothing, unless all that it lacks is its event. */
  #goesOn(scope: Scope): boolean {
    if (!this.latched) return false;
    const over = this.rule.until!.evaluate(scope);
    return over === false || (over === undefined && this.rule.until!.events.length > 0);
  }
}
