import type { Caller } from "../../core/access/caller.ts";
import type { Core } from "../../core/core.ts";
import { clip, TagalongError } from "../../lib/errors.ts";
import type { Game } from "../../core/games/game.ts";
import type { Fields } from "../../lib/json.ts";
import type { Order } from "../../core/orders/order.ts";
import { visibleState } from "../../core/games/state.ts";
import type { Scope } from "../language/values.ts";
import type { Rule } from "../rule.ts";
import type { Memory } from "./memory.ts";
import { type Obstacle, OBSTACLES } from "./obstacle.ts";
import { type Outcome, Trigger } from "./trigger.ts";

/** What a post needs from the engine of its game. */
export interface Surroundings {
  core: Core;
  game: Game;
  memory: Memory;
  obstacleTo(rule: Rule): Obstacle | undefined;
  /** Whether a rule may act now, or has lost a fight with another. */
  allows(post: Post, now: number): boolean;
  /** Asks for another look at the rules. */
  wake(): void;
}

/** One rule at its post in one game: it carries out the runs that its trigger calls for. */
export class Post {
  readonly trigger: Trigger;
  /** Why the rule does not fit this game. */
  problem?: string;
  lastError?: string;
  #around: Surroundings;
  #run?: AbortController;

  constructor(readonly rule: Rule, readonly caller: Caller, around: Surroundings) {
    this.#around = around;
    this.trigger = new Trigger(rule);
    const last = around.memory.recall(rule, around.game.name);
    if (!last) return;
    const left = rule.cooldownMs - Math.max(0, Date.now() - last.time);
    this.trigger.restFor(left, "cooling", performance.now());
    this.trigger.spent = last.spent === true;
  }

  get scope(): Scope {
    return { state: visibleState(this.caller, this.#around.game.state) };
  }

  /** Its open orders. A standing one outlasts the run that placed it. */
  get orders(): Order[] {
    return this.#around.game.queue.orders.filter(({ caller }) => caller === this.caller);
  }

  /** Whether its setter may learn what another rule does. */
  knowsOf({ source }: Rule): boolean {
    return this.caller.seesAll || source.agent === this.caller.agent;
  }

  async fire(now: number): Promise<void> {
    const { game, memory, wake } = this.#around;
    this.trigger.start(now);
    this.#run = new AbortController();
    const outcome = await this.#perform(this.#run.signal);
    // A watched value is read on its own schedule, and may predate the action.
    if (game.watches.names.length) await game.watches.refresh(this.rule.names);
    this.trigger.end(outcome, game.readings, performance.now());
    const firing = memory.recall(this.rule, game.name);
    if (firing && outcome !== "withdrawn" && !this.#run.signal.aborted) {
      memory.note(this.rule, game.name, { ...firing, time: Date.now() });
    }
    wake();
  }

  /** Ends the run in progress, if any. */
  cancel(why: string): void {
    this.#run?.abort(cancelled(why));
  }

  endStandingOrders(why: string): void {
    for (const it of this.orders) if (it.action.standing) this.#around.game.queue.cancel(it, why);
  }

  /** Tells the rule's setter. The player's rules can betray state, so fog of war hides theirs. */
  report(type: string, data: Fields): void {
    const { core, game } = this.#around;
    const { agent } = this.caller;
    const about = { rule: this.rule.name, ...data };
    core.games.events.add({ type, game: game.name, to: agent, fromGame: !agent, data: about });
  }

  async #perform(signal: AbortSignal): Promise<Outcome> {
    const { core, game, obstacleTo } = this.#around;
    const { caller, trigger, trigger: { event } } = this;
    const placed = new Set<Order>();
    let begun = false;
    const begin = (): void => {
      if (!begun) this.#begin();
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
    if (!this.#around.allows(this, now)) throw cancelled("it fights another rule");
    this.trigger.start(now);
  }

  /** The run is about to have its first effect. */
  #begin(): void {
    const { game, memory } = this.#around;
    const { rule, rule: { definition: { once }, action } } = this;
    const firing = { count: (memory.recall(rule, game.name)?.count ?? 0) + 1, time: Date.now() };
    if (once) memory.commit(rule, game.name, { ...firing, spent: true });
    else memory.note(rule, game.name, firing);
    this.trigger.spent = once === true;
    this.report("rule_fired", { action });
  }
}

function isSuccessor(order: Order, placed: Set<Order>): boolean {
  return placed.values().some(({ successor }) => successor === order);
}

function cancelled(why: string): TagalongError {
  return new TagalongError("cancelled", why);
}
