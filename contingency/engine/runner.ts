import { Caller } from "../../core/access/caller.ts";
import { seesGameWords, visibleState } from "../../core/access/fog.ts";
import type { Core } from "../../core/core.ts";
import type { Event } from "../../core/games/events.ts";
import type { Game } from "../../core/games/game.ts";
import type { Order } from "../../core/orders/order.ts";
import { clip, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Scope } from "../language/values.ts";
import type { Rule } from "../rule.ts";
import type { Firings } from "./firings.ts";
import { type Obstacle, OBSTACLES } from "./obstacle.ts";
import { type Outcome, Trigger } from "./trigger.ts";

/** What a runner needs from the engine of its game. */
export interface EngineAccess {
  core: Core;
  game: Game;
  firings: Firings;
  obstacleTo(rule: Rule): Obstacle | undefined;
  /** Whether a rule may act now, or has lost a fight with another. */
  allows(runner: RuleRunner, now: number): boolean;
  /** Asks for another look at the rules. */
  wake(): void;
}

/** Runs one rule in one game, whenever its trigger says so. */
export class RuleRunner {
  readonly caller: Caller;
  readonly trigger: Trigger;
  /** Why the rule does not fit this game. */
  problem?: string;
  /** Set if that is no mistake: it is a starter rule, and this game has no use for it. */
  unsuited = false;
  lastError?: string;
  #engine: EngineAccess;
  #run?: AbortController;

  constructor(readonly rule: Rule, author: Caller, engine: EngineAccess) {
    this.caller = new Caller({ ...author, kind: "rule", name: rule.name, ruleId: rule.id });
    this.#engine = engine;
    this.trigger = new Trigger(rule);
    const last = engine.firings.recall(rule, engine.game);
    if (!last) return;
    const left = rule.cooldownMs - Math.max(0, Date.now() - last.time);
    this.trigger.restFor(left, "cooling", performance.now());
    this.trigger.spent = last.spent === true;
  }

  get scope(): Scope {
    return { state: visibleState(this.caller, this.#engine.game.state) };
  }

  /** Its open orders. A standing one outlasts the run, and even the host, that placed it. */
  get orders(): Order[] {
    return this.#engine.game.queue.orders.filter(({ caller }) => caller.ruleId === this.rule.id);
  }

  /** Whether its author may learn what another rule does. */
  knowsOf({ source }: Rule): boolean {
    return seesGameWords(this.caller) || source.agent === this.caller.agent;
  }

  /** `event` is the one that is arriving, if any. */
  async fire(now: number, event?: Event): Promise<void> {
    const { evaluate } = this.rule.condition;
    const isCause = event && evaluate({ ...this.scope, event }) && !evaluate(this.scope);
    const { game, firings, wake } = this.#engine;
    this.trigger.start(now);
    this.#run = new AbortController();
    const outcome = await this.#perform(this.#run.signal, isCause ? event.seq : undefined);
    // A watched value is read on its own schedule, and may predate the action.
    if (game.watches.names.length) await game.watches.refresh(this.rule.names);
    this.trigger.end(outcome, game.readings, performance.now());
    const firing = firings.recall(this.rule, game);
    if (firing && outcome !== "withdrawn" && !this.#run.signal.aborted) {
      firings.note(this.rule, game, { ...firing, time: Date.now() });
    }
    wake();
  }

  /** Whether its `once` is used up, perhaps by a copy of the rule in another file. */
  checkSpent(): boolean {
    const { firings, game } = this.#engine;
    return this.trigger.spent ||= firings.recall(this.rule, game)?.spent === true;
  }

  /** Ends the run in progress, if any. */
  cancel(why: string): void {
    this.#run?.abort(cancelled(why));
  }

  endStandingOrders(why: string): void {
    for (const it of this.orders) if (it.action.standing) this.#engine.game.queue.cancel(it, why);
  }

  /** Tells the rule's author. The player's rules can betray state, so fog of war hides theirs. */
  report(type: string, data: Fields): void {
    const { core, game } = this.#engine;
    const { agent } = this.caller;
    const about = { rule: this.rule.name, ...data };
    core.games.events.add({ type, game: game.name, to: agent, fromGame: !agent, data: about });
  }

  async #perform(signal: AbortSignal, cause?: number): Promise<Outcome> {
    const { core, game, obstacleTo } = this.#engine;
    const { caller, trigger, trigger: { event } } = this;
    const placed = new Set<Order>();
    let begun = false;
    const begin = (): void => {
      if (begun) return;
      this.#countFiring();
      if (cause === undefined) this.report("rule_fired", { action: this.rule.action });
      begun = true;
    };
    const checkObstacles = (): void => {
      const obstacle = obstacleTo(this.rule);
      if (obstacle) throw cancelled(OBSTACLES[obstacle]);
    };
    const check = (): void => {
      const { orders } = this;
      const resumed = orders.find((it) => !placed.has(it) && isSuccessor(it, placed));
      // A standing order lasts whatever the condition does.
      if (resumed?.action.standing) return void placed.add(resumed);
      checkObstacles();
      // Once a step has changed the game, the condition may be false for that very reason.
      const committed = placed.values().some((it) => it.status === "done" && !it.action.concurrent);
      if (!committed && !trigger.stillHolds(this.scope, event)) {
        throw cancelled("its condition no longer holds");
      }
      if (resumed) this.#resume();
      for (const order of orders) placed.add(order);
      begin();
    };

    // At once, though its order may have to wait: others must know that the event is dealt with.
    if (cause !== undefined) this.report("rule_fired", { action: this.rule.action, event: cause });
    caller.cursor = core.games.events.latest;
    try {
      for (const { action, parameters } of this.rule.steps) {
        checkObstacles();
        const args = parameters.fill({ ...this.scope, event });
        if (args === undefined) {
          throw new Error(`A value in the parameters of ${action} is unknown.`);
        }
        await core.calls.start(action, args, { caller, game: game.name, signal, check }).result;
        if (!this.orders.length) begin();
      }
      this.lastError = undefined;
      return "done";
    } catch (thrown) {
      const { code, message } = TagalongError.from(thrown);
      if (code === "cancelled") return begun ? "cancelled" : "withdrawn";
      this.lastError = clip(message, 300);
      this.report("rule_failed", { error: this.lastError });
      return "failed";
    }
  }

  /** A walk that is taken up again and again is a fight too, though it fired only once. */
  #resume(): void {
    const now = performance.now();
    if (!this.#engine.allows(this, now)) throw cancelled("it fights another rule");
    this.trigger.start(now);
  }

  /** The run is about to have its first effect. */
  #countFiring(): void {
    const { game, firings } = this.#engine;
    const { rule, rule: { definition: { once } } } = this;
    if (this.checkSpent()) throw cancelled("a copy of it has fired");
    const firing = { count: (firings.recall(rule, game)?.count ?? 0) + 1, time: Date.now() };
    if (once) firings.commit(rule, game, { ...firing, spent: true });
    else firings.note(rule, game, firing);
    this.trigger.spent = once === true;
  }
}

function isSuccessor(order: Order, placed: Set<Order>): boolean {
  return placed.values().some(({ successor }) => successor === order);
}

function cancelled(why: string): TagalongError {
  return new TagalongError("cancelled", why);
}
