import { isDeepStrictEqual } from "node:util";
import { type Caller, RANK } from "../../core/access/caller.ts";
import { canSee } from "../../core/access/fog.ts";
import type { Core } from "../../core/core.ts";
import type { Event } from "../../core/games/events.ts";
import type { Game } from "../../core/games/game.ts";
import { toInGame } from "../checker.ts";
import type { Scope } from "../language/values.ts";
import type { Review } from "../review.ts";
import type { Rule } from "../rule.ts";
import { Fights } from "./fights.ts";
import type { Firings } from "./firings.ts";
import { freshMs, type Obstacle, obstacleIn, OBSTACLES } from "./obstacle.ts";
import { type EngineAccess, RuleRunner } from "./runner.ts";
import { RECHECK_MS } from "./trigger.ts";

/** A rule waits while this many that outrank it are running, so rules cannot fill the queue. */
export const MAX_RUNS = 16;

/** Runs the rules of one connected game. */
export class Engine implements EngineAccess {
  readonly fights: Fights;
  /** By rank. */
  runners: Map<Rule, RuleRunner> = new Map();
  /** Those that can fire here: enabled, fitting, and not handed to the mod. */
  #active: RuleRunner[] = [];
  /** Of the rules of all games, since a rule can place an order in another. */
  #ruleIds = new Set<string>();
  #hearing = new Map<string, RuleRunner[]>();
  #inGame: RuleRunner[] = [];
  #handed?: string;
  #events: Event[] = [];
  #awake = false;
  #timer?: ReturnType<typeof setTimeout>;
  #frozen?: { at: number };
  /** Readings up to this one were taken before a pause. */
  #outdated = 0;
  #stopWatching = (): void => {};
  #closed = false;

  constructor(readonly core: Core, readonly game: Game, readonly firings: Firings) {
    this.fights = new Fights(() => this.#active.map(({ trigger }) => trigger), (name) => {
      const actions = core.commands.get(name, game)?.requires?.flat() ?? [name];
      return actions.some((action) => game.findAction(action)?.resumable);
    });
  }

  /** Takes the rules for this game, by rank, and the ids of all. An unchanged one carries on. */
  assign(rules: Rule[], review: Review, allIds: Set<string>): void {
    this.#ruleIds = allIds;
    const old = new Map(this.runners.values().map((runner) => [runner.rule.id, runner]));
    this.runners = new Map(rules.map((rule, place) => {
      const author = review.authorOf(rule);
      const kept = old.get(rule.id);
      const isSame = kept && isDeepStrictEqual(kept.caller.rights, author.rights);
      const runner = isSame ? kept : new RuleRunner(rule, author, this);
      if (isSame) old.delete(rule.id);
      runner.problem = review.checkerFor(rule, this.game).errorIn(rule)?.message;
      runner.unsuited = runner.problem !== undefined && review.excuses(rule);
      runner.caller.rank = RANK.rule + place;
      return [rule, runner];
    }));
    for (const runner of old.values()) {
      runner.cancel("its rule was changed or removed");
      runner.endStandingOrders("its rule was changed or removed");
    }
    const usable = [...this.runners.values()].filter(({ rule, problem }) =>
      rule.enabled && !problem
    );
    this.#inGame = usable.filter(({ rule }) => rule.definition.in_game);
    this.#active = usable.filter(({ rule }) => !rule.definition.in_game);
    this.#hearing.clear();
    for (const runner of this.#active) {
      for (const type of runner.rule.events) {
        if (!this.#hearing.get(type)?.push(runner)) this.#hearing.set(type, [runner]);
      }
    }
    const stopWatching = this.game.watches.need(this.#active.flatMap(({ rule }) => rule.names));
    this.#stopWatching();
    this.#stopWatching = stopWatching;
    this.wake();
  }

  obstacleTo = (rule: Rule): Obstacle | undefined => this.#obstacle(rule, this.#isStale());

  /** The game took a reading, froze or thawed. */
  gameChanged(): void {
    const now = performance.now();
    if (this.game.status === "frozen") {
      this.#frozen ??= { at: now };
      this.#outdated = this.game.readings;
      for (const { trigger } of this.#active) trigger.restart();
    } else if (this.#frozen) {
      // No game time has passed, so no cooldown has either.
      const { at } = this.#frozen;
      for (const { trigger } of this.#active) {
        if (trigger.restsUntil > at) trigger.restsUntil += now - Math.max(at, trigger.endedAt);
      }
      this.#frozen = undefined;
    }
    this.wake();
  }

  hear(event: Event): void {
    if (!this.#hearing.has(event.type)) return;
    this.#events.push(event);
    this.wake();
  }

  /** Looks once the present batch of messages is in, so that only its last reading is acted on. */
  wake = (): void => {
    if (this.#awake) return;
    this.#awake = true;
    queueMicrotask(() => {
      this.#awake = false;
      const events = this.#events.splice(0);
      if (this.#closed || this.core.holds.dormant) return;
      this.#endOrphans();
      for (const event of events) this.#look(this.#hearing.get(event.type) ?? [], event);
      this.#sleepUntil(this.#look(this.#active));
      this.#handOver();
    });
  };

  allows(runner: RuleRunner, now: number): boolean {
    const fight = this.fights.judge(runner.trigger, now);
    if (!fight) return true;
    const [winner, loser] = [fight.winner, fight.loser]
      .map((trigger) => this.#active.find((it) => it.trigger === trigger)!);
    const rival = loser.knowsOf(winner.rule) ? winner.rule.name : "another's rule";
    loser.report("rule_damped", { fights: rival, seconds: fight.seconds });
    if (loser !== runner) loser.cancel("it fights another rule");
    this.wake();
    return loser !== runner;
  }

  close(why: string): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#stopWatching();
    for (const runner of this.runners.values()) runner.cancel(why);
  }

  /** Fires what is due, and returns when the next one will be. */
  #look(runners: RuleRunner[], event?: Event): number {
    const now = performance.now();
    const stale = this.#isStale();
    const { readings, age } = this.game;
    const reading = { number: readings, freshUntil: now - age * 1000 + freshMs(this.game) };
    let next = Infinity;
    let runs = 0;
    // One author's rules stand together, and share a view of the state.
    let viewer: Caller | undefined;
    let scope!: Scope;
    let held = false;
    for (const runner of runners) {
      const { trigger, caller } = runner;
      if (event && !canSee(caller, event)) continue;
      if (!viewer || viewer.agent !== caller.agent) {
        viewer = caller;
        scope = { ...runner.scope, event };
        held = this.#isHeld(runner.rule);
      }
      if (trigger.staysIdle(scope)) continue;
      const obstacle = held ? "held" : obstacleIn(this.game, runner.rule, stale);
      if (obstacle) {
        trigger.restart();
        if (trigger.running && obstacle !== "stale") runner.cancel(OBSTACLES[obstacle]);
        continue;
      }
      // Its standing order may be older than a pause, or than this host.
      const standing = runner.rule.until && runner.orders.some(({ action }) => action.standing);
      if (standing) trigger.untilPending = true;
      const due = trigger.due(scope, reading, now);
      if (standing && !trigger.untilPending) runner.endStandingOrders('its rule\'s "until" holds');
      if (due > now) next = Math.min(next, due);
      else if (runs < MAX_RUNS && this.#mayFire(runner, now)) runner.fire(now, event);
      if (trigger.running) runs++;
      if (trigger.reliesOnPast) next = Math.min(next, now + RECHECK_MS);
    }
    return next;
  }

  /** An order taken over from an earlier host may belong to a rule that has gone since. */
  #endOrphans(): void {
    const { queue } = this.game;
    for (const order of queue.orders) {
      const { caller: { ruleId }, action } = order;
      if (ruleId && action.standing && !this.#ruleIds.has(ruleId)) {
        queue.cancel(order, "its rule was changed or removed");
      }
    }
  }

  #mayFire(runner: RuleRunner, now: number): boolean {
    return !runner.orders.length && !runner.checkSpent() && this.allows(runner, now);
  }

  #isHeld({ source }: Rule): boolean {
    return this.core.holds.onRules(source.agent, this.game);
  }

  #isStale(): boolean {
    return this.game.stale || this.game.readings <= this.#outdated;
  }

  #obstacle(rule: Rule, stale: boolean): Obstacle | undefined {
    return this.#isHeld(rule) ? "held" : obstacleIn(this.game, rule, stale);
  }

  #sleepUntil(time: number): void {
    clearTimeout(this.#timer);
    if (time === Infinity) return;
    this.#timer = setTimeout(this.wake, Math.max(0, Math.ceil(time - performance.now())));
  }

  /** The mod's runner sees its own fresh state, so only a hold or the wrong body stops it. */
  #handOver(): void {
    const runner = this.game.link.inGameRules;
    if (!runner) return;
    const rules = this.#inGame.filter(({ rule }) => !this.#obstacle(rule, false))
      .map(({ rule }) => toInGame(rule));
    const list = JSON.stringify(rules);
    if (list !== this.#handed) runner.replace(rules);
    this.#handed = list;
  }
}
