import { Caller, type Rights } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import { quote, TagalongError } from "../lib/errors.ts";
import type { Game } from "../core/games/game.ts";
import { Engine } from "./engine/engine.ts";
import { Memory } from "./engine/memory.ts";
import { PlayerRules } from "./files.ts";
import { type Judge, judgeIn } from "./fit.ts";
import type { Rule } from "./rule.ts";
import { StoredRules } from "./stored_rules.ts";

export interface RulesOptions {
  /** The player's rule files. */
  folder: string;
  /** An agent's present rights; undefined once the player has removed it. */
  rightsOf(agent: string): Rights | undefined;
  /** Writes a file whole or not at all. */
  save(path: string, text: string): void;
}

const MAX_PROBLEMS = 10;

/** Everyone's rules, and an engine that runs them in each connected game. */
export class Rules {
  readonly files: PlayerRules;
  readonly stored: StoredRules;
  readonly memory: Memory;
  /** By rank. */
  all: Rule[] = [];
  #engines = new Map<Game, Engine>();
  #setters = new Map<string | undefined, Caller>();
  /** What each game offered when some rule did not fit it. */
  #lacking = new WeakMap<Game, string>();
  #adoptionProblem?: string;
  #unsubscribe: (() => void)[];

  constructor(readonly core: Core, readonly options: RulesOptions) {
    this.files = new PlayerRules(options.folder);
    this.stored = new StoredRules(core.store);
    this.memory = new Memory(core.store);
    this.#unsubscribe = [
      core.games.changed.add((game) => this.#gameChanged(game)),
      core.games.events.added.add((event) => {
        if (event.type === "game_connected") this.#connectGames();
        for (const [{ name }, engine] of this.#engines) {
          if ((event.game ?? name) === name) engine.hear(event);
        }
      }),
      core.holds.changed.add(() => this.#engines.forEach((engine) => engine.wake())),
      core.commands.changed.add(() => this.reload()),
    ];
    this.reload();
    this.#connectGames();
  }

  /** What is wrong, one line each. */
  get problems(): string[] {
    const judge = this.judge();
    const misfits = this.all.values().filter(({ enabled }) => enabled).flatMap((rule) => {
      const engines = this.enginesOf(rule);
      const causes = engines.length
        ? engines.map(({ posts }) => posts.get(rule)!.problem)
        : [judge(rule)?.message];
      return causes.filter(Boolean).map((it) => `Rule ${quote(rule.name)} (${rule.by}): ${it}`);
    }).take(MAX_PROBLEMS + 1).toArray();
    if (misfits.length > MAX_PROBLEMS) misfits[MAX_PROBLEMS] = "get_contingency shows more.";
    const onDisk = [this.stored.problem, this.memory.problem, this.#adoptionProblem];
    return [...this.files.problems, ...onDisk.filter((it) => it !== undefined), ...misfits];
  }

  /** Called after any change to the player's rule files. */
  reload(): void {
    this.files.load(this.judge());
    this.#assign();
  }

  /** Replaces the rules that one agent, or the player, has set by calls. */
  replace(agent: string | undefined, rules: Rule[]): void {
    this.stored.replace(agent, rules);
    this.#assign();
  }

  /** The engines of the connected games that a rule is for. */
  enginesOf(rule: Rule): Engine[] {
    return [...this.#engines.values()].filter(({ posts }) => posts.has(rule));
  }

  judge(): Judge {
    return judgeIn(this.core, (rule) => this.#setterOf(rule));
  }

  close(): void {
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    for (const engine of this.#engines.values()) engine.close("Tagalong is shutting down");
    this.#engines.clear();
    this.memory.close();
  }

  #connectGames(): void {
    for (const game of this.core.games.all.filter((it) => !this.#engines.has(it))) {
      this.#engines.set(game, new Engine(this.core, game, this.memory));
      try {
        this.#adoptionProblem = undefined;
        this.stored.adopt(game.name, (rule) => this.#runsIn(game, rule));
      } catch (error) {
        this.#adoptionProblem = TagalongError.from(error).message;
      }
      this.reload();
    }
  }

  #gameChanged(game: Game): void {
    const engine = this.#engines.get(game);
    if (game.status === "gone") {
      engine?.close("the game went away");
      this.#engines.delete(game);
      return this.reload();
    }
    if (this.#lacking.has(game) && this.#lacking.get(game) !== offerOf(game)) this.reload();
    engine?.gameChanged();
  }

  #assign(): void {
    this.all = [...this.files.files.flatMap(({ rules }) => rules), ...this.stored.all];
    // The rules of a file that cannot be read are not gone, and must not forget that they fired.
    const whole = !this.files.problems.length && !this.stored.problem;
    if (whole) this.memory.keepOnly(new Set(this.all.map(({ id }) => id)));
    for (const [game, engine] of this.#engines) {
      const rules = this.all.filter((rule) => this.#runsIn(game, rule));
      engine.assign(rules, (rule) => this.#setterOf(rule));
      const allFit = whole && engine.posts.values().every(({ problem }) => !problem);
      if (allFit) this.#lacking.delete(game);
      else this.#lacking.set(game, offerOf(game));
    }
  }

  #runsIn({ name }: Game, rule: Rule): boolean {
    return rule.isFor(name) && this.#setterOf(rule).seesGame(name);
  }

  #setterOf({ source: { agent } }: Rule): Caller {
    if (!this.#setters.has(agent)) {
      const setter = agent === undefined
        ? Caller.player()
        : Caller.agent(agent, this.options.rightsOf(agent) ?? { permissions: [] });
      this.#setters.set(agent, setter);
    }
    return this.#setters.get(agent)!;
  }
}

/** A game can gain actions and state while it is connected. */
function offerOf({ actions, state }: Game): string {
  return `${actions.map(({ name }) => name)} ${Object.keys(state)}`;
}
