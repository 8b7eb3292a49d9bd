import { type Fields, isFields, readPath } from "../../lib/json.ts";
import { ENTITY_TYPES } from "./shared_names.ts";
import { type Kind, NOBODY, type Scope } from "./values.ts";

export interface LanguageFunction {
  example: string;
  takes: Kind[];
  /** How many of those must be given. */
  required: number;
  gives: Kind;
  /** The state name that it reads, given those of its arguments that are plain values. */
  reads?(args: unknown[]): string | undefined;
  /** The type of event that it hears, likewise. */
  hears?(args: unknown[]): unknown;
  /** Whether its first argument can be a type of entity. */
  findsEntities?: true;
  /** Called only with known arguments of the right kinds. */
  run(scope: Scope, ...args: never[]): unknown;
}

export const FUNCTIONS: Record<string, LanguageFunction> = {
  has: {
    example: "has('bandage')",
    takes: ["text"],
    required: 1,
    gives: "truth",
    reads: () => "inventory",
    run({ state }, item: string): boolean | undefined {
      const count = carried(state, item);
      return count === undefined ? undefined : count > 0;
    },
  },
  count: {
    example: "count('bandage') or count('enemy', 10)",
    takes: ["any", "number"],
    required: 1,
    gives: "number",
    findsEntities: true,
    reads: ([what, ...range]) =>
      typeof what !== "string"
        ? undefined
        : range.length || ENTITY_TYPES.includes(what.toLowerCase())
        ? "entities"
        : "inventory",
    run({ state }, what: unknown, range?: number): number | undefined {
      if (typeof what !== "string") return Array.isArray(what) ? what.length : undefined;
      const around = matching(state.entities, what);
      if (range !== undefined) {
        if (!around?.every(hasDistance)) return undefined;
        return around.filter(({ distance }) => distance <= range).length;
      }
      const isType = ENTITY_TYPES.includes(what.toLowerCase()) || around?.[0]?.type === what;
      return isType ? around?.length : carried(state, what);
    },
  },
  nearest: {
    example: "nearest('enemy').distance",
    takes: ["text"],
    required: 0,
    gives: "group",
    findsEntities: true,
    reads: () => "entities",
    run({ state }, what: string = ""): unknown {
      const [first = NOBODY] = matching(state.entities, what) ?? [{}];
      return hasDistance(first) ? first : undefined;
    },
  },
  distance: {
    example: "distance(12, 3), or distance(12, 3, -40) in 3D",
    takes: ["number", "number", "number"],
    required: 2,
    gives: "number",
    reads: () => "position",
    run({ state }, ...place: number[]): number | undefined {
      const here = place.map((_, axis) => readPath(state, ["position", "xyz"[axis]]));
      if (!here.every((it) => typeof it === "number")) return undefined;
      return Math.hypot(...place.map((it, axis) => it - here[axis]));
    },
  },
  event: {
    example: "event('chat').from == 'Sam'",
    takes: ["text"],
    required: 1,
    gives: "any",
    hears: ([type]) => type,
    run: ({ event }, type: string) => event?.type === type && event.data,
  },
  chat: {
    example: "chat('come here')",
    takes: ["text"],
    required: 0,
    gives: "any",
    hears: () => "chat",
    run: ({ event }, words?: string) =>
      event?.type === "chat" && (!words || mentions(event.data.text, words)) && event.data,
  },
  interrupt: {
    example: "interrupt('oxygen_low')",
    takes: ["text"],
    required: 0,
    gives: "any",
    hears: () => "interrupt",
    run: ({ event }, reason?: string) =>
      event?.type === "interrupt" && (!reason || event.data.reason === reason) && event.data,
  },
  contains: {
    example: "contains(effects, 'poison')",
    takes: ["any", "any"],
    required: 2,
    gives: "truth",
    run(_, whole: unknown, part: unknown): boolean | undefined {
      if (Array.isArray(whole)) return whole.includes(part);
      if (typeof whole !== "string" || typeof part !== "string") return undefined;
      return whole.toLowerCase().includes(part.toLowerCase());
    },
  },
  abs: math("abs(position.x)", 1, Math.abs),
  round: math("round(health)", 1, Math.round),
  min: math("min(health, oxygen)", 2, Math.min),
  max: math("max(health, oxygen)", 2, Math.max),
};

function math(
  example: string,
  required: number,
  run: (...numbers: number[]) => number,
): LanguageFunction {
  const takes = Array(required).fill("number");
  return { example, takes, required, gives: "number", run: (_, ...numbers) => run(...numbers) };
}

/** Whole words only, so that "welcome" is not "come". */
function mentions(text: unknown, words: string): boolean {
  const pattern = new RegExp(`(?<![a-z\\d])${RegExp.escape(words)}(?![a-z\\d])`, "i");
  return typeof text === "string" && pattern.test(text);
}

function hasDistance(entity: Fields): entity is Fields & { distance: number } {
  return typeof entity.distance === "number";
}

function carried({ inventory }: Fields, item: string): number | undefined {
  const stacks = matching(inventory, item);
  return stacks?.reduce((sum, { count }) => sum + (typeof count === "number" ? count : 1), 0);
}

/** State never changes in place, so one index serves every rule until its list is replaced. */
const indexes = new WeakMap<unknown[], Map<string, Fields[]> | undefined>();

/** The members of a list that go by a name, nearest first. The name "" matches them all. */
function matching(list: unknown, name: string): Fields[] | undefined {
  if (!Array.isArray(list)) return undefined;
  if (!indexes.has(list)) indexes.set(list, indexByName(list));
  const index = indexes.get(list);
  return index && (index.get(name.toLowerCase()) ?? []);
}

function indexByName(list: unknown[]): Map<string, Fields[]> | undefined {
  if (!list.every(isFields)) return undefined;
  const index = new Map<string, Fields[]>();
  // One with no distance goes first, since it may be the nearest.
  const far = (member: Fields): number => hasDistance(member) ? member.distance : -1;
  for (const member of list.toSorted((a, b) => far(a) - far(b))) {
    const names = [member.type, member.item, member.name].filter((it) => typeof it === "string")
      .map((name) => name.toLowerCase());
    if (!names.length) return undefined;
    // "default:apple" also goes by "apple".
    const short = names.map((name) => name.slice(name.indexOf(":") + 1));
    for (const name of new Set(["", ...names, ...short])) {
      if (!index.get(name)?.push(member)) index.set(name, [member]);
    }
  }
  return index;
}
