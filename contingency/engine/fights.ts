import type { Rule } from "../rule.ts";
import type { Trigger } from "./trigger.ts";

/** Firings in a row, each answering the other rule's, that make a fight. */
const EXCHANGES = 6;
/** How long after a run its effect may still be arriving in state. */
const ECHO_MS = 3000;
const FIRST_DAMPING_MS = 15_000;
const LONGEST_DAMPING_MS = 300_000;
const REMEMBERED = 8;

/** Moving changes all of these at once. */
const SPATIAL = ["position", "entities", "human"];

export interface Fight {
  winner: Trigger;
  loser: Trigger;
  seconds: number;
}

/** Notices two rules of one game that keep undoing each other, and rests the lower one. */
export class Fights {
  /** The triggers that fired last, newest first. */
  #recent: Trigger[] = [];
  #answers = new WeakMap<Trigger, { rival?: Trigger; exchanges: number }>();
  #lost = new WeakMap<Trigger, Fight>();

  /** `triggers` gives them all by rank; `moves` tells whether an action takes the body somewhere. */
  constructor(readonly triggers: () => Trigger[], readonly moves: (action: string) => boolean) {}

  lostBy(trigger: Trigger): Fight | undefined {
    return this.#lost.get(trigger);
  }

  /** Call it before a trigger starts, or takes up an interrupted walk. A loser must do neither. */
  judge(trigger: Trigger, now: number): Fight | undefined {
    const rival = this.#recent.find((other) => this.#provoked(other, trigger));
    const before = rival && this.#answers.get(rival);
    const exchanges = before?.rival === trigger ? before.exchanges + 1 : 1;
    this.#answers.set(trigger, { rival, exchanges });
    this.#recent = [trigger, ...this.#recent.filter((it) => it !== trigger)].slice(0, REMEMBERED);
    if (!rival || exchanges < EXCHANGES) return undefined;

    const [winner, loser] = this.triggers().filter((it) => it === trigger || it === rival);
    if (!loser) return undefined;
    const last = this.#lost.get(loser);
    const relapse = last?.winner === winner && now - loser.restsUntil < LONGEST_DAMPING_MS;
    const ms = relapse ? Math.min(last.seconds * 2000, LONGEST_DAMPING_MS) : FIRST_DAMPING_MS;
    const fight = { winner, loser, seconds: ms / 1000 };
    loser.restFor(ms, "damped", now);
    this.#lost.set(loser, fight);
    this.#answers.delete(trigger);
    return fight;
  }

  /** Whether `first` made the condition of `second` hold, or both pull the body their own way. */
  #provoked(first: Trigger, second: Trigger): boolean {
    if (first === second || first.firedAt < second.firedAt) return false;
    const bothMove = [first, second].every(({ rule }) => this.moves(rule.steps[0].action));
    if (bothMove && (first.holds || second.running)) return true;
    const { since = -Infinity } = second;
    const followed = since >= first.firedAt && (first.running || since <= first.endedAt + ECHO_MS);
    if (!followed || second.event) return false;
    return bothMove || subjects(first.rule).some((it) => subjects(second.rule).includes(it));
  }
}

function subjects({ condition }: Rule): string[] {
  return condition.names.map((name) => SPATIAL.includes(name) ? "position" : name);
}
