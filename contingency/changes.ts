/** How a caller changes the rules that it has set. Either all of a change is made, or none. */
import type { Caller } from "../core/access/caller.ts";
import type { Call } from "../core/calls/command.ts";
import { didYouMean, quote, TagalongError } from "../lib/errors.ts";
import type { Fields } from "../lib/json.ts";
import { isAnothers } from "./clients.ts";
import type { Rules } from "./mod.ts";
import { nameAll, type Place, Rule } from "./rule.ts";
import { at, readOrThrow, ruleError } from "./rule_error.ts";
import { type Definition, ruleReader } from "./schema.ts";

const MAX_WARNINGS = 5;
const MAX_NAMES = 20;

export interface Changed {
  /** The names of the rules that were given, or their number if there are many. */
  set: string[] | number;
  /** Those that this took away, likewise. */
  removed?: string[] | number;
  /** How many the caller has now, in all games. */
  rule_count: number;
  /** What looks like a mistake, but may be meant. */
  warnings?: string[];
  note?: string;
}

/** Replaces the caller's rules. Those for other games, and another client's, are kept. */
export function setRules(rules: Rules, call: Call, given: Definition[]): Changed {
  const { caller } = call;
  const here = placeOf(rules, call, given);
  const named = new Set(given.flatMap(({ game }) => game ?? []));
  const places = here && [here, ...[...named].map((game) => placeNamed(rules, game, here))];
  const before = rules.stored.of(caller.agent);
  const concerned = before.filter((rule) => places?.some((it) => rule.isFor(it)) ?? true);
  const spared = concerned.filter((rule) => isAnothers(rules.core, rule, caller));
  const replaced = new Set(concerned).difference(new Set(spared));
  const definitions = given.map((it) => withDefaults(rules, call, { game: here?.name, ...it }));
  const fresh = compile(rules, caller, here, definitions, spared);

  const kept = before.filter((rule) => !replaced.has(rule));
  const first = before.findIndex((rule) => replaced.has(rule));
  const next = kept.toSpliced(first < 0 ? kept.length : first, 0, ...fresh);
  const names = new Set(fresh.map(({ name }) => name));
  const removed = [...replaced].filter(({ name }) => !names.has(name));
  const note = spared.length
    ? `Another connected AI's rules were kept: ${quote(namesOf(spared), 300)}.`
    : undefined;
  return commit(rules, caller, { next, fresh, removed, note });
}

/** Removes by name, then adds or changes by name. In a change, null takes a key away. */
export function updateRules(rules: Rules, call: Call, given: Fields[], remove: string[]): Changed {
  const { caller } = call;
  const here = placeOf(rules, call, []);
  const left = new Set(rules.stored.of(caller.agent));
  const isShared = (rule: Rule): number => Number(isAnothers(rules.core, rule, caller));
  const ownFirst = [...left].sort((a, b) => isShared(a) - isShared(b));
  const byName = Map.groupBy(ownFirst, ({ name }) => name);
  const byWords = Map.groupBy(ownFirst, ({ definition }) => wordsOf(definition));
  const pick = (found: Rule[] = [], place?: Place): Rule | undefined =>
    found.find((rule) => left.has(rule) && (!place || rule.isFor(place)));
  const missing = (name: string): string =>
    `you have no rule named ${quote(name)}.${didYouMean(name, byName.keys())}`;

  const removed = remove.map((name, i) => {
    const rule = pick(byName.get(name), here) ?? byName.get(name)?.[0];
    if (!rule) throw ruleError(missing(name), "remove", i);
    left.delete(rule);
    return rule;
  });
  /** For each rule that is changed, the place of its change in `given`. */
  const changed = new Map<Rule, number>();
  const definitions = given.map((written, i) =>
    at(["rules", i], () => {
      const change = Object.fromEntries(
        Object.entries(written).map(([key, value]) => [key.toLowerCase(), value]),
      );
      const { name, game } = change;
      const found = name ? byName.get(String(name)) : byWords.get(wordsOf(change));
      const old = pick(found, game ? placeNamed(rules, String(game), here) : here);
      if (old && changed.has(old)) throw ruleError("this rule is given twice.");
      if (!old && name && !change.condition) throw ruleError(missing(String(name)), "name");
      if (old) changed.set(old, i);
      const before = old && withoutReplaced(old.definition, change);
      const merged = { ...before, ...change, game: game ?? here?.name ?? old?.definition.game };
      const definition = readOrThrow(ruleReader, merged);
      return old ? definition : withDefaults(rules, call, definition);
    })
  );
  const fresh = compile(rules, caller, here, definitions, [...left]);
  const next = [...left].map((rule) => fresh[changed.get(rule) ?? -1] ?? rule);
  return commit(rules, caller, { next: [...new Set([...next, ...fresh])], fresh, removed });
}

/** The game that the caller's rules go with; undefined while there is none to choose. */
function placeOf(rules: Rules, { caller, game }: Call, given: Definition[]): Place | undefined {
  const { games } = rules.core;
  if (game !== undefined) return placeNamed(rules, game);
  if (caller.chosen) return games.peek(caller) ?? caller.chosen;
  if (!games.visibleTo(caller).length) return undefined;
  const allNamed = given.length && given.every(({ game }) => game);
  return allNamed ? placeNamed(rules, given[0].game!) : games.choose(caller);
}

function placeNamed({ core }: Rules, name: string, here?: Place): Place {
  const places = [...here ? [here] : [], ...core.games.all];
  return places.find((it) => it.name.toLowerCase() === name.toLowerCase()) ?? { name };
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

/** Names and checks the given rules. A default name avoids those of the rules `beside` them. */
function compile(
  rules: Rules,
  caller: Caller,
  here: Place | undefined,
  definitions: Definition[],
  beside: Rule[],
): Rule[] {
  const review = rules.review();
  return nameAll(definitions, beside).map((definition, i) =>
    at(["rules", i], () => {
      const { game } = definition;
      if (game !== undefined && !caller.seesGame(game)) {
        throw new TagalongError("forbidden", `${caller.label} may not play ${quote(game)}.`);
      }
      const world = game && placeNamed(rules, game, here).identity;
      const rule = new Rule(definition, { agent: caller.agent, client: caller.client?.id, world });
      const error = review.errorIn(rule);
      if (error) throw error;
      return rule;
    })
  );
}

function commit(
  rules: Rules,
  caller: Caller,
  { next, fresh, removed, note }: { next: Rule[]; fresh: Rule[]; removed: Rule[]; note?: string },
): Changed {
  rules.replace(caller.agent, next, caller);
  const review = rules.review();
  const warnings = fresh.values()
    .flatMap((rule) => review.warningsOn(rule).map((warning) => `${rule.name}: ${warning}`))
    .take(MAX_WARNINGS).toArray();
  return {
    set: namesOf(fresh),
    ...removed.length && { removed: namesOf(removed) },
    rule_count: next.length,
    ...warnings.length && { warnings },
    note: [note, whyNotRunning(rules, caller, fresh)].filter(Boolean).join(" ") || undefined,
  };
}

function namesOf(rules: Rule[]): string[] | number {
  return rules.length > MAX_NAMES ? rules.length : rules.map(({ name }) => name);
}

function whyNotRunning(rules: Rules, caller: Caller, fresh: Rule[]): string | undefined {
  const { holds, games } = rules.core;
  if (holds.dormant) return "They run while an AI or tagalong serve keeps Tagalong open.";
  if (holds.onRules(caller.agent, games.peek(caller))) {
    return "Rules are held: none fires until resume.";
  }
  const waiting = fresh.find((rule) => !rules.enginesOf(rule).length);
  if (!waiting) return undefined;
  const later =
    "Names and actions are checked when it connects; get_contingency then shows any problem.";
  return `${waiting.whyNoGame(games.visibleTo(caller))} ${later}`;
}
