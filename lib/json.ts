import { Buffer } from "node:buffer";

/** A JSON object whose members have not been checked. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The keys of a path such as `entities[0].position.x`. */
export function splitPath(path: string): string[] {
  return path.split(/[.[\]]/).filter(Boolean);
}

/** The value at a path. Only own members count, so no path reaches a prototype. */
export function readPath(root: unknown, keys: readonly (string | number)[]): unknown {
  let value = root;
  for (const key of keys) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Fields)[key];
  }
  return value;
}

/** The same document with only the given paths. A path through a list applies to each item. */
export function keepPaths(value: unknown, paths: readonly string[][]): unknown {
  if (paths.some((keys) => keys.length === 0)) return value;
  if (Array.isArray(value)) return value.map((item) => keepPaths(item, paths) ?? null);
  if (!isFields(value)) return undefined;
  const below = Map.groupBy(paths, ([key]) => key);
  return Object.fromEntries(
    [...below].filter(([key]) => Object.hasOwn(value, key))
      .map(([key, rest]) => [key, keepPaths(value[key], rest.map((keys) => keys.slice(1)))]),
  );
}

/** Whether containers nest more than `limit` deep, which would overflow a recursive reader. */
export function nestsDeeperThan(value: unknown, limit: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return limit === 0 || Object.values(value).some((it) => nestsDeeperThan(it, limit - 1));
}

export function byteLength(text: string): number {
  return Buffer.byteLength(text);
}
