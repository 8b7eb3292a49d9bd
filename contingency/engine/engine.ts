import { Caller, RANK } from "../../core/access/caller.ts";
import type { Core } from "../../core/core.ts";
import { canSee, type Happening } from "../../core/games/events.ts";
import type { Game } from "../../core/games/game.ts";
import { Fit, toInGame } from "../fit.ts";
import type { Scope } from "../language/values.ts";
import type { Rule } from "../rule.ts";
import { Fights } from "./fights.ts";
import type { Memory } from "./memory.ts";
import { type Obstacle, obstacleIn, OBSTACLES } from "./obstacle.ts";
import { Post, type Surroundings } from "./post.ts";
import { Sieve } from "./sieve.ts";

/** A rule waits while this many that outrank it are running, so rules cannot fill the queue. */
export const MAX_RUNS = 16;
/** Nothing announces stale state, so a rule that relies on its past looks this often. */
const GLANCE_MS = 1000;

/** Runs the rules of one connected game. */
export class Engine implements Surroundings {
  readonly fights: Fights;
  /** By rank. */
  posts: Map<Rule, Post> = new Map();
  /** Those that can fire here: enabled, fitting, and not handed to the mod. */
  #active: Post[] = [];
  #sieve = new Sieve([]);
  #hearing = new Map<string, Post[]>();
  #inGame: Post[] = [];
  #handed?: string;
  #events: Happening[] = [];
  #awake = false;
  #timer?: ReturnType<typeof setTimeout>;
  #frozen?: { at: number };
  /** Readings up to this one were taken before a pause. */
  #outdated = 0;
  #stopWatching = (): void => {};
  #closed = false;

  constructor(readonly core: Core, readonly game: Game, readonly memory: Memory) {
    this.fights = new Fights(() => this.#active.map(({ trigger }) => trigger), (name) => {
      const action = game.findAction(name) ?? game.findAction(name.replace(/_player$/, ""));
      return action?.resumable === true;
    });
  }

  /** Takes the rules for this game, by rank. One that has not changed carries on as it was. */
  assign(rules: Rule[], setterOf: (rule: Rule) => Caller): void {
    const old = new Map(this.posts.values().map((post) => [post.rule.id, post]));
    const fits = new Map<Caller, Fit>();
    this.posts = new Map(rules.map((rule, place) => {
      const setter = setterOf(rule);
      const post = old.get(rule.id) ??
        new Post(rule, new Caller({ ...setter, kind: "rule", name: rule.name }), this);
      old.delete(rule.id);
      if (!fits.has(setter)) fits.set(setter, new Fit(this.core, setter, this.game));
      post.problem = fits.get(setter)!.faultIn(rule)?.message;
      post.caller.rank = RANK.rule + place;
      return [rule, post];
    }));
    for (const post of old.values()) {
      post.cancel("its rule was changed or removed");
      post.endStandingOrders("its rule was changed or removed");
    }
    const usable = [...this.posts.values()].filter(({ rule, problem }) => rule.enabled && !problem);
    this.#inGame = usable.filter(({ rule }) => rule.definition.in_game);
    this.#active = usable.filter(({ rule }) => !rule.definition.in_game);
    this.#sieve = new Sieve(this.#active);
    this.#hearing.clear();
    for (const post of this.#active) {
      for (const type of post.rule.events) {
        if (!this.#hearing.get(type)?.push(post)) this.#hearing.set(type, [post]);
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

  hear(event: Happening): void {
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
      if (this.#closed) return;
      for (const event of this.#events.splice(0)) {
        this.#look(this.#hearing.get(event.type) ?? [], event);
      }
      this.#sleepUntil(this.#look(this.#sieve.sift(this.game.state)));
      this.#handOver();
    });
  };

  allows(post: Post, now: number): boolean {
    const fight = this.fights.judge(post.trigger, now);
    if (!fight) return true;
    const [winner, loser] = [fight.winner, fight.loser]
      .map((trigger) => this.#active.find((it) => it.trigger === trigger)!);
    const rival = loser.knowsOf(winner.rule) ? winner.rule.name : "another's rule";
    loser.report("rule_damped", { fights: rival, seconds: fight.seconds });
    if (loser !== post) loser.cancel("it fights another rule");
    this.wake();
    return loser !== post;
  }

  close(why: string): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#stopWatching();
    for (const post of this.posts.values()) post.cancel(why);
  }

  /** Fires what is due, and returns when the next one will be. */
  #look(posts: Post[], event?: Happening): number {
    const now = performance.now();
    const stale = this.#isStale();
    const { readings } = this.game;
    let next = Infinity;
    let runs = 0;
    // One setter's rules stand together, and share a view of the state.
    let viewer: Caller | undefined;
    let scope!: Scope;
    for (const post of posts) {
      const { trigger, caller } = post;
      if (event && !canSee(caller, event)) continue;
      const obstacle = this.#obstacle(post.rule, stale);
      if (obstacle) {
        trigger.restart();
        if (trigger.running && obstacle !== "stale") post.cancel(OBSTACLES[obstacle]);
        continue;
      }
      if (!viewer || viewer.agent !== caller.agent) {
        viewer = caller;
        scope = { ...post.scope, event };
      }
      const { latched } = trigger;
      const due = trigger.due(scope, readings, now);
      if (latched && !trigger.latched) post.endStandingOrders('its rule\'s "until" holds');
      if (due > now) next = Math.min(next, due);
      else if (runs < MAX_RUNS && !post.orders.length && this.allows(post, now)) post.fire(now);
      if (trigger.running) runs++;
      if (trigger.reliesOnPast) next = Math.min(next, now + GLANCE_MS);
    }
    return next;
  }

  #isStale(): boolean {
    return this.game.stale || this.game.readings <= this.#outdated;
  }

  #obstacle(rule: Rule, stale: boolean): Obstacle | undefined {
    return this.core.holds.on(rule.source.agent) ? "held" : obstacleIn(this.game, rule, stale);
  }

  #sleepUntil(time: number): void {
    clearTimeout(this.#timer);
    if (time === Infinity) return;
    this.#timer = setTimeout(this.wake, Math.ceil(time - performance.now()));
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
