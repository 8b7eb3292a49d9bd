import { hash } from "../lib/hash.ts";

/** Clients put the server's name in front, and hide a tool when the two reach 55 characters. */
const MAX_LENGTH = 46;
const HASH_LENGTH = 6;

/**
 * Maps a mod's own names (`rimworld/pause_game`) to ones that every client takes
 * (`rimworld_pause_game`). Names that would clash, with each other or with `taken`, or be too
 * long, end in a hash of the original, so none depends on the order of the list.
 */
export function actionNames(
  originals: Iterable<string>,
  taken: Iterable<string> = [],
): Map<string, string> {
  const reserved = new Set(taken);
  const names = new Map<string, string>();
  for (const [name, rivals] of Map.groupBy(new Set(originals), plain)) {
    const fits = name.length <= MAX_LENGTH && !reserved.has(name);
    for (const original of rivals) {
      const keeps = fits && (rivals.length === 1 || original === name);
      names.set(original, keeps ? name : hashed(name, original));
    }
  }
  return names;
}

function plain(original: string): string {
  const name = original.toLowerCase().replace(/[^a-z0-9_]+/g, "_");
  return /^[a-z]/.test(name) ? name : `tool_${name}`;
}

function hashed(name: string, original: string): string {
  const suffix = hash("sha1", original).slice(0, HASH_LENGTH);
  return `${name.slice(0, MAX_LENGTH - HASH_LENGTH - 1)}_${suffix}`;
}
