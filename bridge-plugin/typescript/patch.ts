import { writeJson } from "./json.ts";

type Fields = Record<string, unknown>;

export interface Patch {
  patch: Fields;
  remove: string[];
}

/** The `state_update` between two JSON documents whose top-level keys fit in a path. */
export function difference(before: Fields, after: Fields, path = ""): Patch {
  const remove = lostKeys(before, after).map((key) => path + key);
  const changed: [string, unknown][] = [];
  for (const [key, value] of Object.entries(after)) {
    const old = Object.hasOwn(before, key) ? before[key] : undefined;
    if (old === value || writeJson(old) === writeJson(value)) continue;
    if (!isObject(old) || !isObject(value)) {
      changed.push([key, value]);
    } else if (Object.keys(old).every(fitsInPath)) {
      const inner = difference(old, value, `${path}${key}.`);
      changed.push([key, inner.patch]);
      for (const lost of inner.remove) remove.push(lost);
    } else {
      // No path can name what this object may have lost, so it is replaced whole.
      remove.push(path + key);
      changed.push([key, value]);
    }
  }
  return { patch: Object.fromEntries(changed), remove };
}

function lostKeys(before: Fields, after: Fields): string[] {
  return Object.keys(before).filter((key) => !Object.hasOwn(after, key));
}

export function fitsInPath(key: string): boolean {
  return /^[^.[\]]+$/.test(key);
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
