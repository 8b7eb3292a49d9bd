/** What a rule can watch for in one game, in a player's words and as the rule language has it. */
import { NUMBER_NAMES, STATE_NAMES } from "../../core/companion.ts";
import type { Game } from "../../core/games/game.ts";
import type { Clause, Vocabulary } from "./page/wire.ts";
import { sceneOf } from "./scene.ts";

const MAX = { numbers: 30, flags: 15, events: 60, items: 3000 };
const PLAIN_NAME = /^[a-z_]\w{0,39}$/i;

/** Each is offered in a game that has the state name which it reads. */
const SHARED: [reads: string, clause: Clause][] = [
  ["inventory", { label: "it carries", before: "has(", blank: "item", after: ")" }],
  ["inventory", { label: "it has no", before: "not has(", blank: "item", after: ")" }],
  ["entities", distance("an enemy is nearer than", "nearest('enemy').distance < ", 4)],
  ["entities", distance("an item lies nearer than", "nearest('item').distance < ", 4)],
  ["human", distance("you are farther away than", "human.distance > ", 10)],
  ["human", distance("you are nearer than", "human.distance < ", 3)],
];

/** With no game to ask, it has the names that games share. */
export function vocabularyOf(game?: Game): Vocabulary {
  const state = game?.state ?? {};
  const names = new Set(game ? [...game.stateNames, ...Object.keys(state)] : STATE_NAMES);
  const numbers = names.values()
    .filter((name) => NUMBER_NAMES.includes(name) || typeof state[name] === "number")
    .filter((name) => PLAIN_NAME.test(name) && !name.startsWith("max_")).take(MAX.numbers);
  const flags = Object.keys(state)
    .filter((name) => typeof state[name] === "boolean" && PLAIN_NAME.test(name)).slice(
      0,
      MAX.flags,
    );
  // A companion's game that does not list its events has the shared ones.
  const events = game?.events ?? (names.has("human") ? ["chat", "interrupt:died"] : []);
  const carried = sceneOf(state).inventory.map(({ item }) => item);
  return {
    clauses: [
      ...numbers.flatMap((name) => comparisons(name, names.has(`max_${name}`))),
      ...SHARED.filter(([reads]) => names.has(reads)).map(([, clause]) => clause),
      ...flags.flatMap(flagClauses),
      ...events.slice(0, MAX.events).flatMap(eventClause),
    ],
    items: [...new Set([...carried, ...game?.items ?? []])].slice(0, MAX.items),
  };
}

function distance(label: string, before: string, initial: number): Clause {
  return { label, before, blank: "number", initial: `${initial}`, unit: "steps" };
}

function comparisons(name: string, hasMax: boolean): Clause[] {
  const [after, low, high] = hasMax ? ["%", "30", "70"] : ["", "", ""];
  const words = name.replaceAll("_", " ");
  const blank = { blank: "number", after, unit: after } as const;
  const below = { label: `${words} is below`, before: `${name} < `, initial: low, ...blank };
  const above = { label: `${words} is above`, before: `${name} > `, initial: high, ...blank };
  // Many games count the other way, so the direction needs saying.
  return name === "hunger"
    ? [{ ...above, label: "it is hungry: hunger is above", short: above.label }, below]
    : [below, above];
}

const DENIALS: Record<string, string> = { is: "is not", has: "has no", can: "cannot" };

/** `alive` reads as "it is alive", and `can_fly` as "it can fly". */
function flagClauses(name: string): Clause[] {
  const [, verb = "is", rest] = name.match(/^(?:(is|has|can)_)?(.*)/)!;
  const words = rest.replaceAll("_", " ");
  return [
    { label: `it ${verb} ${words}`, before: name },
    { label: `it ${DENIALS[verb]} ${words}`, before: `not ${name}` },
  ];
}

function eventClause(event: string): Clause[] {
  if (event === "interrupt") {
    return [{ label: "the game warns of anything", before: "interrupt()" }];
  }
  if (event === "chat") return [{ label: "you say", before: "chat(", blank: "text", after: ")" }];
  if (event === "interrupt:died") return [{ label: "it dies", before: "interrupt('died')" }];
  const [, reason] = event.match(/^interrupt:(.*)/) ?? [];
  const name = reason ?? event;
  if (!/^[\w./:-]{1,60}$/.test(name)) return [];
  const words = name.replaceAll("_", " ");
  return reason
    ? [{ label: `the game warns: ${words}`, before: `interrupt('${name}')` }]
    : [{ label: `this happens: ${words}`, before: `event('${name}')` }];
}
