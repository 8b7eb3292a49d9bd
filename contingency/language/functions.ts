import { ENTITY_TYPES } from "../../core/companion.ts";
import { isFields, readPath } from "../../lib/json.ts";
import { amountIn, fold, hasDistance, matching } from "./lists.ts";
import type { Mention } from "./mentions.ts";
import { type Kind, NOBODY, type Scope } from "./values.ts";

export interface LanguageFunction {
  example: string;
  takes: Kind[];
  /** How many of those must be given. */
  required: number;
  gives: Kind;
  /** The state names that it reads, given its plain arguments. A game must have the first. */
  reads?(args: unknown[]): string[];
  /** The type of event that it hears, likewise. */
  hears?(args: unknown[]): unknown;
  /** What its first argument names, likewise. */
  names?(args: unknown[]): Mention["kind"];
  /** Called only with known arguments of the right kinds. */
  run(scope: Scope, ...args: never[]): unknown;
}

export const FUNCTIONS: Record<string, LanguageFunction> = {
  has: {
    example: "has('bandage')",
    takes: ["text"],
    required: 1,
    gives: "truth",
    reads: () => ["inventory"],
    names: () => "item",
    run({ state }, item: string): boolean | undefined {
      const count = amountIn(state.inventory, item);
      return count === undefined ? undefined : count > 0;
    },
  },
  count: {
    example: "count('bandage') or count('enemy', 10)",
    takes: ["any", "number"],
    required: 1,
    gives: "number",
    reads([what, ...range]): string[] {
      if (typeof what !== "string") return [];
      return range.length || isEntityType(what) ? ["entities"] : ["inventory", "entities"];
    },
    names: (args) => args.length > 1 ? "entity" : "item or entity",
    run({ state }, what: unknown, range?: number): number | undefined {
      if (typeof what !== "string") return Array.isArray(what) ? what.length : undefined;
      const around = matching(state.entities, what);
      if (range !== undefined) {
        if (!around?.every(hasDistance)) return undefined;
        return around.filter(({ distance }) => distance <= range).length;
      }
      if (isEntityType(what)) return around?.length;
      // What lies on the ground does not count as carried.
      const carried = amountIn(state.inventory, what);
      return carried || around?.filter((it) => it.type !== "item" && !it.item).length || carried;
    },
  },
  nearest: {
    example: "nearest('enemy').distance",
    takes: ["text"],
    required: 0,
    gives: "group",
    reads: () => ["entities"],
    names: () => "entity",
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
    reads: () => ["position"],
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
      event?.type === "chat" && event.data.owner !== false &&
      (!words || says(event.data.text, words)) && event.data,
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
      if (Array.isArray(whole)) {
        if (typeof part !== "string") return whole.includes(part);
        if (!whole.some(isFields)) return whole.some((it) => fold(String(it)) === fold(part));
        const amount = amountIn(whole, part);
        return amount === undefined ? undefined : amount > 0;
      }
      if (typeof whole !== "string" || typeof part !== "string") return undefined;
      return fold(whole).includes(fold(part));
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

function isEntityType(name: string): boolean {
  return ENTITY_TYPES.includes(name.toLowerCase());
}

/** A letter or digit, in a script that puts a space after each word. */
const LETTER =
  /[[\p{L}\p{M}\p{N}]--[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]]/v;

/** Whole words only, so that "welcome" is not "come". */
function says(text: unknown, words: string): boolean {
  if (typeof text !== "string") return false;
  const [line, phrase] = [text, words].map((it) => fold(it).replace(/\s+/g, " "));
  const splitsWord = (at: number): boolean =>
    LETTER.test(line[at - 1] ?? "") && LETTER.test(line[at] ?? "");
  for (let at = -1; (at = line.indexOf(phrase, at + 1)) >= 0;) {
    if (!splitsWord(at) && !splitsWord(at + phrase.length)) return true;
  }
  return false;
}
