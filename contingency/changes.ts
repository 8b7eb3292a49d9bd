/** How a caller changes the rules that it has set. Either all of a change is made, or none. */
import type { Caller } from "../core/access/caller.ts";
import type { Call } from "../core/calls/command.ts";
import { didYouMean, quote, TagalongError } from "../lib/errors.ts";
import type { Fields } from "../lib/json.ts";
import { at, readOrThrow, ruleError } from "./rule_error.ts";
import type { Rules } from "./mod.ts";
import { nameAll, Rule } from "./rule.ts";
import { type Definition, ruleReader } from "./schema.ts";

const MAX_WARNINGS = 5;

/** A rule as it will be: one that is kept, or a definition from a place in the arguments. */
interface Entry {
  definition: Definition;
  kept?: Rule;
  given?: number;
}

export interface Changed {
  /** The names of the rules that were given, or their number if there are many. */
  set: string[] | number;
  /** How many the caller has now, in all games. */
  rule_count: number;
  /** What looks like a mistake, but may be meant. */
  warnings?: string[];
  note?: string;
}

/** Replaces the caller's rules. Those for games that the call does not concern are kept. */
export function setRules(rules: Rules, call: Call, given: Definition[]): Changed {
  const game = gameOf(rules, call, given);
  const concerned = new Set([undefined, game, ...given.map((it) => it.game)]);
  const others = own(rules, call).filter((it) => game && !concerned.has(it.definition.game));
  const entries = given.map((definition, i) => ({
    definition: withDefaults(rules, call, { game, ...definition }),
    given: i,
  }));
  return commit(rules, call, [...entries, ...others]);
}

/** Removes by name, then adds or changes by name. In a change, null takes a key away. */
export function updateRules(rules: Rules, call: Call, given: Fields[], remove: string[]): Changed {
  const game = gameOf(rules, call, []);
  const entries = new Set(own(rules, call));
  const byName = Map.groupBy(entries, ({ definition }) => definition.name);
  const byWords = Map.groupBy(entries, ({ definition }) => wordsOf(definition));
  const pick = (found: Entry[] = [], wanted: unknown = game): Entry | undefined =>
    found.find((it) => entries.has(it) && (it.definition.game ?? wanted) === wanted) ??
      (wanted === undefined ? found.find((it) => entries.has(it)) : undefined);
  const missing = (name: string): string =>
    `you have no rule named ${quote(name)}.${didYouMean(name, byName.keys() as Iterable<string>)}`;

  for (const [i, name] of remove.entries()) {
    const entry = pick(byName.get(name)) ?? byName.get(name)?.[0];
    if (!entry) throw ruleError(missing(name), "remove", i);
    entries.delete(entry);
  }
  for (const [i, written] of given.entries()) {
    const change = Object.fromEntries(
      Object.entries(written).map(([key, value]) => [key.toLowerCase(), value]),
    );
    const { name } = change;
    const found = name ? byName.get(String(name)) : byWords.get(wordsOf(change));
    const entry = pick(found, change.game ?? game);
    if (entry?.given !== undefined) throw ruleError("this rule is given twice.", "rules", i);
    if (!entry && name && !change.condition) {
      throw ruleError(missing(String(name)), "rules", i, "name");
    }
    const before = entry ? withoutReplaced(entry.definition, change) : {};
    const merged = { ...before, ...change, game: change.game ?? entry?.definition.game ?? game };
    const definition = at(["rules", i], () => readOrThrow(ruleReader, merged));
    if (entry) Object.assign(entry, { definition, kept: undefined, given: i });
    else entries.add({ definition: withDefaults(rules, call, definition), given: i });
  }
  return commit(rules, call, [...entries]);
}

function own({ stored }: Rules, { caller }: Call): Entry[] {
  return stored.of(caller.agent).map((kept) => ({ definition: kept.definition, kept }));
}

/** The game that the caller's rules go with; undefined while there is none to choose. */
function gameOf({ core: { games } }: Rules, call: Call, given: Definition[]): string | undefined {
  const chosen = call.game ?? call.caller.game;
  if (chosen !== undefined || !games.visibleTo(call.caller).length) return chosen;
  return given.length && given.every(({ game }) => game)
    ? given[0].game
    : games.choose(call.caller).name;
}

/** An AI that controls the human means its rule for whichever body it controls. */
function withDefaults({ core }: Rules, { caller }: Call, definition: Definition): Definition {
  const controlsHuman = core.games.peek(caller, definition.game)?.state.body === "human";
  const { game, ...rest } = definition;
  return { ...controlsHuman && { body: "any" }, ...rest, ...game && { game } };
}

/** A rule with no name is known by its condition and action. */
function wordsOf({ condition, action }: Fields): string {
  return JSON.stringify([condition, action]);
}

/** A new action does not inherit the old one's parameters, nor stand beside old steps. */
function withoutReplaced(definition: Definition, change: Fields): Fields {
  const { action, parameters: _, steps: __, ...rest } = definition;
  return change.steps || (change.action ?? action) !== action ? rest : definition;
}

function commit(rules: Rules, { caller }: Call, entries: Entry[]): Changed {
  const review = rules.review();
  const named = nameAll(entries.map(({ definition }) => definition));
  const next = entries.map(({ kept, given }, i) =>
    kept ?? at(["rules", given!], () => {
      const rule = new Rule(named[i], { agent: caller.agent });
      const { game } = rule.definition;
      if (game !== undefined && !caller.seesGame(game)) {
        throw new TagalongError("forbidden", `${caller.label} may not play ${quote(game)}.`);
      }
      const error = review.errorIn(rule);
      if (error) throw error;
      return rule;
    })
  );
  rules.replace(caller.agent, next, caller);
  const fresh = next.filter((_, i) => !entries[i].kept);
  const warnings = fresh.values().flatMap((rule) =>
    review.warningsOn(rule).map((warning) => `${rule.name}: ${warning}`)
  ).take(MAX_WARNINGS).toArray();
  return {
    set: fresh.length > 20 ? fresh.length : fresh.map(({ name }) => name),
    rule_count: next.length,
    ...warnings.length && { warnings },
    note: noteOn(rules, caller, fresh),
  };
}

function noteOn(rules: Rules, caller: Caller, fresh: Rule[]): string | undefined {
  const { holds, games } = rules.core;
  if (holds.onRules(caller.agent, games.peek(caller))) {
    return "Rules are held: none fires until resume.";
  }
  const waiting = fresh.find((rule) => !rules.enginesOf(rule).length);
  if (!waiting) return undefined;
  const { game } = waiting.definition;
  const hint = game ? didYouMean(game, games.visibleTo(caller).map(({ name }) => name)) : "";
  return `${
    game ? `${quote(game)} is not` : "No game is"
  } connected.${hint} Names and actions are ` +
    "checked when it connects; get_contingency then shows any problem.";
}
