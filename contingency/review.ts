import type { Caller } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import type { Game } from "../core/games/game.ts";
import { RuleChecker } from "./checker.ts";
import type { Rule } from "./rule.ts";
import type { RuleError } from "./rule_error.ts";

/** Checks rules against the games that are connected now. Make a new one for each job. */
export class Review {
  #checkers = new Map<Caller, Map<Game | undefined, RuleChecker>>();

  /** `authorOf` gives the caller with whose rights a rule runs. */
  constructor(readonly core: Core, readonly authorOf: (rule: Rule) => Caller) {}

  /** The connected games that a rule is for. */
  gamesOf(rule: Rule): Game[] {
    return this.core.games.visibleTo(this.authorOf(rule)).filter((game) => rule.isFor(game));
  }

  /** Why a rule that is switched on can run in none of its games, if so. */
  errorIn(rule: Rule): RuleError | undefined {
    if (!rule.enabled) return undefined;
    const games = this.gamesOf(rule);
    const errors = (games.length ? games : [undefined])
      .map((game) => this.checkerFor(rule, game).errorIn(rule));
    return errors.every(Boolean) ? errors[0] : undefined;
  }

  /** Whether a rule is a sound one from a starter pack, which may not suit every game. */
  excuses(rule: Rule): boolean {
    return rule.isStarter && !this.checkerFor(rule).errorIn(rule);
  }

  /** What looks like a mistake in a rule, but may be meant. */
  warningsOn(rule: Rule): string[] {
    if (!rule.enabled || rule.isStarter) return [];
    const [game] = this.gamesOf(rule);
    const warnings = this.checkerFor(rule, game).warningsOn(rule);
    const connected = this.core.games.visibleTo(this.authorOf(rule));
    // A rule that was set in a connected game cannot have mistyped it.
    const mayBeTypo = !game && connected.length > 0 && rule.source.world === undefined;
    return mayBeTypo ? [rule.whyNoGame(connected), ...warnings] : warnings;
  }

  checkerFor(rule: Rule, game?: Game): RuleChecker {
    const author = this.authorOf(rule);
    const byGame = this.#checkers.get(author) ?? new Map();
    this.#checkers.set(author, byGame);
    if (!byGame.has(game)) byGame.set(game, new RuleChecker(this.core, author, game));
    return byGame.get(game);
  }
}
