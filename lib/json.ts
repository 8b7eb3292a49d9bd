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

/** What the language has, and its type declarations lack. */
const RAW = JSON as unknown as { rawJSON(text: string): object; isRawJSON(it: unknown): boolean };

/** As `JSON.parse`, but a whole number too long to hold exactly, such as an id, becomes text. */
export function parseJson(text: string): unknown {
  // A reviver makes parsing several times slower, so it is used only where it may matter.
  if (!/[:,[]\s*-?\d{16,}\s*[,\]}]/.test(text)) return JSON.parse(text);
  return JSON.parse(
    text,
    (_, value, context?: { source?: string }) =>
      typeof value === "number" && isLongInteger(context!.source!) ? context!.source : value,
  );
}

/** For the text of such a number: a value that `JSON.stringify` writes as that very number. */
export function exactInteger(text: string): object | undefined {
  return isLongInteger(text) ? RAW.rawJSON(text) : undefined;
}

export function isExactInteger(value: unknown): boolean {
  return RAW.isRawJSON(value);
}

function isLongInteger(text: string): boolean {
  return /^-?[1-9]\d{15,39}$/.test(text) && !Number.isSafeInteger(Number(text));
}
