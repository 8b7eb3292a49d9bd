import { isDeepStrictEqual } from "node:util";
import { type Fields, isFields } from "../../lib/json.ts";

/** State is never changed in place, so an untouched branch is the same object as before. */
export function mergePatch(state: Fields, patch: Fields): Fields {
  const merged = Object.entries(patch).map(([key, value]) => {
    const old = Object.hasOwn(state, key) ? state[key] : undefined;
    return [key, isFields(value) && isFields(old) ? mergePatch(old, value) : value];
  });
  return { ...state, ...Object.fromEntries(merged) };
}

/** Copies each object on the way once, however many of the paths lead through it. */
export function removePaths(state: Fields, paths: string[][]): Fields {
  const present = paths.filter(([key]) => Object.hasOwn(state, key));
  if (!present.length) return state;
  const below = Map.groupBy(present, ([key]) => key);
  return Object.fromEntries(
    Object.entries(state).flatMap(([key, value]) => {
      const rest = below.get(key)?.map((keys) => keys.slice(1)) ?? [];
      if (rest.some((keys) => !keys.length)) return [];
      return [[key, isFields(value) ? removePaths(value, rest) : value]];
    }),
  );
}

export function removePath(state: Fields, path: string[]): Fields {
  return removePaths(state, [path]);
}

/** The members that differ from an earlier reading. One that has gone is null. */
export function changes(before: Fields, after: Fields): Fields {
  const keys = new Set([...Object.keys(after), ...Object.keys(before)]);
  return Object.fromEntries(
    [...keys].filter((key) => !isDeepStrictEqual(before[key], after[key]))
      .map((key) => [key, after[key] ?? null]),
  );
}
