/**
 * The mod writes 0 for each part of a vector or colour that a value lacks, and names a member's
 * type only afterwards. So each missing part is sent as something that it cannot read as a number:
 * a type that has the part then fails before anything is written, and another type never looks.
 */
import { isFields } from "../../lib/json.ts";

/** No number, text or object can be read from this, so a list of any of those fails too. */
const UNREADABLE = [[]];
/** Alpha is not among them: a colour without one is opaque. */
const NEEDED = ["x", "y", "z", "w", "r", "g", "b", "width", "height"];
const PARTS = [...NEEDED, "a", "euler"];

/** Whether the mod could take a value for a vector, a colour or a rectangle. */
export function mayBeStruct(value: unknown): boolean {
  if (isFields(value)) return Object.keys(value).every((key) => PARTS.includes(key.toLowerCase()));
  return Array.isArray(value) && value.every((it) => it === null || Number.isFinite(Number(it)));
}

export function withGapsMarked(value: unknown): unknown {
  if (Array.isArray(value)) {
    return Array.from({ length: Math.max(4, value.length) }, (_, i) => value[i] ?? UNREADABLE);
  }
  if (!isFields(value)) return value;
  return {
    ...value,
    ...Object.fromEntries(NEEDED.map((part) => [part, value[part] ?? UNREADABLE])),
    euler: withGapsMarked(value.euler),
  };
}
