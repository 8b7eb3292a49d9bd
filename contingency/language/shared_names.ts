/** The names that companion games share, by which a typo is caught with no game to ask. */
import { distance } from "fastest-levenshtein";

export const NUMBER_NAMES = ["health", "max_health", "oxygen", "temperature", "hunger"];

/** Their known members. A game may add others. */
export const MEMBERS = new Map([
  ["position", ["x", "y", "z"]],
  ["inventory", ["item", "count"]],
  ["entities", ["id", "type", "position", "distance", "health", "item"]],
  ["human", ["position", "distance"]],
]);

export const STATE_NAMES = [...NUMBER_NAMES, ...MEMBERS.keys(), "body"];

export const BODIES: unknown[] = ["companion", "human"];

export const ENTITY_TYPES = ["enemy", "creature", "item"];

/** The shared type that `typed` is a plural of, or one letter from. Any other word may be a name. */
export function typeMeantBy(typed: string): string | undefined {
  const word = typed.toLowerCase();
  if (ENTITY_TYPES.includes(word) || !/^[a-z]{5,}$/.test(word)) return undefined;
  return ENTITY_TYPES.find((type) => distance(word.replace(/ies$/, "y"), type) <= 1);
}

/** The way past a refusal that was only a guess. */
export const IF_MEANT = ' If your game does have it, name that game in "game".';

/** The known name that `typed` is a slip of the fingers for. Stricter than a suggestion. */
export function slipFor(typed: string, known: readonly string[]): string | undefined {
  if (known.includes(typed)) return undefined;
  const slack = typed.length < 5 ? 0 : typed.length < 6 ? 1 : 2;
  return known.find((name) => distance(typed.toLowerCase(), name) <= slack);
}
