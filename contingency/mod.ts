import { Caller, NO_RIGHTS, type Rights } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import type { Game } from "../core/games/game.ts";
import { quote, TagalongError } from "../lib/errors.ts";
import { announceChanges } from "./clients.ts";
import { Engine } from "./engine/engine.ts";
import { Firings } from "./engine/firings.ts";
import { Seen } from "./language/seen.ts";
import { PlayerRules } from "./player_rules.ts";
import { Review } from "./review.ts";
import type { Rule } from "./rule.ts";
import type { StarterOptions } from "./starter.ts";
import { StoredRules } from "./stored_rules.ts";

export interface RulesOptions extends StarterOptions {
  /** An agent's present rights; undefined once the player has removed it. */
  rightsOf(agent: string): Rights | undefined;
}

const MAX_PROBLEMS = 10;

/** Everyone's rules, and an engine that runs them in each connected game. */
export class Rules {
  readonly files: PlayerRules;
  readonly stored: StoredRules;
  readonly firings: Firings;
  /** By rank. */
  all: Rule[] = [];
  #engines = new Map<Game, Engine>();
  #authors = new Map<string | undefined, Caller>();
  /** What each game offered when its rules were last checked. */
  #checked = new WeakMap<Game, Pick<Game, "items" | "events"> & { offer?: string }>();
  #adoptionProblem?: string;
  /** Set while what is to be stored waits for the host to wake. */
  #wasDormant = false;
  #unsubscribe: (() => void)[];

  constructor(readonly core: Core, readonly options: RulesOptions) {
    this.files = new PlayerRules(options.folder, core.store);
    this.stored = new StoredRules(core.store);
    this.firings = new Firings(core.store);
    this.#unsubscribe = [
      core.games.changed.add((game) => this.#gameChanged(game)),
      core.games.events.added.add((event) => {
        if (event.type === "game_connected") this.#connectGames();
        for (const [game, engine] of this.#engines) {
          if ((event.game ?? game.name) !== game.name) continue;
          if (event.fromGame) Seen.in(game).addEvent(event);
          engine.hear(event);
        }
      }),
      core.holds.changed.add(() => this.#holdsChanged()),
      core.commands.changed.add(() => this.reload()),
    ];
    this.reload();
    this.#connectGames();
  }

  /** What is wrong, one line each. */
  get problems(): string[] {
    const review = this.review();
    const unfit = this.all.values().filter(({ enabled }) => enabled).flatMap((rule) => {
      const engines = this.enginesOf(rule);
      const causes = engines.length
        ? engines.map(({ runners }) => runners.get(rule)!).map((it) => !it.unsuited && it.problem)
        : [review.errorIn(rule)?.message];
      return causes.filter(Boolean).map((it) => `Rule ${quote(rule.name)} (${rule.by}): ${it}`);
    }).take(MAX_PROBLEMS + 1).toArray();
    if (unfit.length > MAX_PROBLEMS) unfit[MAX_PROBLEMS] = "get_contingency shows more.";
    const onDisk = [this.stored.problem, this.firings.problem, this.#adoptionProblem];
    return [...this.files.problems, ...onDisk.filter((it) => it !== undefined), ...unfit];
  }

  /** Called after any change to the player's rule files. */
  reload(): void {
    this.#authors.clear();
    this.files.load(this.review());
    this.#adopt();
    this.#assign();
  }

  /** Replaces the rules that one agent, or the player, has set by calls. */
  replace(agent: string | undefined, rules: Rule[], by: Caller): void {
    const before = this.stored.of(agent);
    this.stored.replace(agent, rules);
    this.firings.forget(before, rules);
    announceChanges(this.core, by, before, rules);
    this.#assign();
  }

  /** The engines of the connected games that a rule is for. */
  enginesOf(rule: Rule): Engine[] {
    return [...this.#engines.values()].filter(({ runners }) => runners.has(rule));
  }

  review(): Review {
    return new Review(this.core, (rule) => this.#authorOf(rule));
  }

  close(): void {
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    for (const engine of this.#engines.values()) engine.close("Tagalong is shutting down");
    this.#engines.clear();
    this.firings.close();
    this.files.close();
  }

  #connectGames(): void {
    for (const game of this.core.games.all.filter((it) => !this.#engines.has(it))) {
      this.#engines.set(game, new Engine(this.core, game, this.firings));
      this.reload();
    }
  }

  #holdsChanged(): void {
    if (this.#wasDormant) this.reload();
    else this.#engines.forEach((engine) => engine.wake());
  }

  #adopt(): void {
    this.#adoptionProblem = undefined;
    try {
      for (const game of this.core.holds.dormant ? [] : this.#engines.keys()) {
        this.stored.adopt(game, (rule) => this.#runsIn(game, rule));
      }
    } catch (error) {
      this.#adoptionProblem = TagalongError.from(error).message;
    }
  }

  #gameChanged(game: Game): void {
    const engine = this.#engines.get(game);
    if (game.status === "gone") {
      engine?.close("the game went away");
      this.#engines.delete(game);
      return this.reload();
    }
    const { items, events, offer } = this.#checked.get(game) ?? {};
    const gained = offer !== undefined && offer !== offerOf(game);
    if (gained || items !== game.items || events !== game.events) this.reload();
    Seen.in(game).addState(game.state);
    engine?.gameChanged();
  }

  #assign(): void {
    this.all = [...this.files.files.flatMap(({ rules }) => rules), ...this.stored.all];
    this.firings.convertOldKeys(this.all);
    this.#wasDormant = this.core.holds.dormant;
    if (!this.#wasDormant) {
      this.firings.tidy(this.all);
      this.files.save();
    }
    const ids = new Set(this.all.map(({ id }) => id));
    const review = this.review();
    for (const [game, engine] of this.#engines) {
      const rules = this.all.filter((rule) => this.#runsIn(game, rule));
      engine.assign(rules, review, ids);
      const allFit = !this.files.problems.length &&
        engine.runners.values().every(({ problem }) => !problem);
      const { items, events } = game;
      // An offer is compared at every reading, so only while a rule waits for more of it.
      this.#checked.set(game, { items, events, offer: allFit ? undefined : offerOf(game) });
    }
  }

  #runsIn(game: Game, rule: Rule): boolean {
    return rule.isFor(game) && this.#authorOf(rule).seesGame(game.name);
  }

  #authorOf({ source: { agent } }: Rule): Caller {
    if (!this.#authors.has(agent)) {
      const author = agent === undefined
        ? Caller.player()
        : Caller.agent(agent, this.options.rightsOf(agent) ?? NO_RIGHTS);
      this.#authors.set(agent, author);
    }
    return this.#authors.get(agent)!;
  }
}

/** A game can gain actions and state while it is connected. */
function offerOf({ actions, state }: Game): string {
  return `${actions.map(({ name }) => name)} ${Object.keys(state)}`;
}
