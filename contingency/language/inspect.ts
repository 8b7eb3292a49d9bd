/** Shows the values that an expression sees, and checks its names against a game. */
import type { Caller } from "../../core/access/caller.ts";
import { visibleNames, visibleState } from "../../core/access/fog.ts";
import { MEMBERS, STATE_NAMES } from "../../core/companion.ts";
import type { Game } from "../../core/games/game.ts";
import { didYouMean, quote } from "../../lib/errors.ts";
import { type Fields, isFields, readPath } from "../../lib/json.ts";
import type { Expression, Read, Threshold } from "./compile.ts";
import { KnownNames } from "./mentions.ts";
import { LanguageError } from "./parse.ts";
import { IF_MEANT, typoOf } from "./typos.ts";
import { type Scope, show } from "./values.ts";

/** Every value that the expressions look up, by its text. */
export function valuesSeen(expressions: Expression[], scope: Scope): Fields {
  const inputs = expressions.flatMap(({ inputs }) => [...inputs]);
  return Object.fromEntries(inputs.map(([text, evaluate]) => [text, show(evaluate(scope))]));
}

/** The names that one caller may use in one game. A hidden name is like one that it lacks. */
export class Vocabulary {
  readonly known: KnownNames;
  #game?: Game;
  #state: Fields;
  #names: Set<string>;

  /** With no game, only typos of the shared names are caught. */
  constructor(caller: Caller, game?: Game) {
    this.known = new KnownNames(caller, game);
    this.#game = game;
    this.#state = visibleState(caller, game?.state ?? {});
    const declared = visibleNames(caller, game?.stateNames ?? []);
    this.#names = new Set([...declared, ...Object.keys(this.#state)]);
  }

  /** Throws a `LanguageError` for the first name that could never have a value. */
  check({ reads, mentions }: Expression): void {
    for (const read of reads.filter(({ optional }) => !optional)) {
      if (!this.#names.has(read.path[0])) this.#refuseName(read);
      this.#checkMembers(read);
    }
    for (const mention of mentions) {
      const refusal = this.known.refusalOf(mention);
      if (refusal) throw new LanguageError(mention.offset, refusal.cause, refusal.advice);
    }
  }

  /** What looks like a mistake, but may be meant. */
  warningsOn({ mentions, thresholds }: Expression): string[] {
    return [
      ...mentions.map((mention) => this.known.warningOn(mention)),
      ...thresholds.map((threshold) => this.#warningOn(threshold)),
    ].filter((it) => it !== undefined);
  }

  #warningOn({ text, path, limit, isPercentage, holdsAt }: Threshold): string | undefined {
    const outcome = (at: number): string =>
      `${quote(text)} is ${holdsAt(at) ? "always" : "never"} true`;
    if (isPercentage) {
      const varies = [Math.min(limit, 100), 100].some((it) => holdsAt(it) !== holdsAt(0));
      return varies ? undefined : `${outcome(0)}: ${path.join(".")} goes from 0% to 100%.`;
    }
    const most = readPath(this.#state, path.with(-1, `max_${path.at(-1)}`));
    if (typeof most !== "number" || limit < most || holdsAt(most) !== holdsAt(most - 1)) return;
    return `${outcome(most)}: ${path.join(".")} goes up to ${most}.`;
  }

  #refuseName({ path: [name, member], offset, via }: Read): void {
    const game = this.#game;
    if (!game) {
      const meant = typoOf(name, STATE_NAMES);
      if (meant && !via) throw unknown(name, offset, meant, IF_MEANT);
      return;
    }
    if (game.link.inGameRules?.names.includes(name)) {
      const advice = ' A rule with "in_game": true runs there, with no cooldown and no report.';
      throw new LanguageError(offset, `only the mod's own runner can see ${quote(name)}`, advice);
    }
    const known = ` Its names: ${[...this.#names].slice(0, 30).join(", ") || "none"}.`;
    const cause = `${game.name} has no ${quote(name)}${via ? `, which ${via} needs,` : ""}`;
    // Other bridges put the body's values under a name, as in player.Health.
    const near = didYouMean(name, this.#names) || (member && didYouMean(member, this.#names));
    const range = via === "count()" && this.#names.has("entities") &&
      " To count what is around, give a range, as in count('zombie', 20).";
    throw new LanguageError(offset, cause, range || (!via && near) || known);
  }

  /** Games declare no members, so only a typo of a shared or present one is refused. */
  #checkMembers({ path: [name, ...below], offset }: Read): void {
    let [parent, holders] = [name, [this.#state[name]].flat()];
    for (const member of below.filter((key) => !/^\d+$/.test(key))) {
      const shared = MEMBERS.get(parent) ?? [];
      const found = holders.map((it) => readPath(it, [member])).filter((it) => it !== undefined);
      if (!found.length && !shared.includes(member)) {
        const present = new Set(holders.filter(isFields).flatMap(Object.keys));
        const meant = typoOf(member, [...shared, ...present]) ??
          shared.find((it) => member.length > 2 && it.startsWith(member));
        if (meant) throw unknown(member, offset, meant);
      }
      [parent, holders] = [member, found.flat()];
    }
  }
}

function unknown(name: string, offset: number, meant: string, more = ""): LanguageError {
  const advice = ` Did you mean ${quote(meant)}?${more}`;
  return new LanguageError(offset, `unknown name ${quote(name)}`, advice);
}
