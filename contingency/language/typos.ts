/** Catches typos of the names that companion games share, with no game to ask. */
import { distance } from "fastest-levenshtein";
import { ENTITY_TYPES } from "../../core/companion.ts";

/** The shared type that `typed` is a plural of, or one letter from. Any other word may be a name. */
export function typeMeantBy(typed: string): string | undefined {
  const word = typed.toLowerCase();
  if (ENTITY_TYPES.includes(word) || !/^[a-z]{5,}$/.test(word)) return undefined;
  return ENTITY_TYPES.find((type) => distance(word.replace(/ies$/, "y"), type) <= 1);
}

/** Tells the player what to do if a name was refused as a typo, but is right. */
export const IF_MEANT = ' If your game does have it, name that game in "game".';

/** The known name that `typed` is a typo of. Stricter than `didYouMean`. */
export function typoOf(typed: string, known: readonly string[]): string | undefined {
  if (known.includes(typed)) return undefined;
  const slack = typed.length < 5 ? 0 : typed.length < 6 ? 1 : 2;
  return known.find((name) => distance(typed.toLowerCase(), name) <= slack);
}
