/** What expressions work on. `undefined` is unknown, and whatever depends on it is unknown too. */
import type { Happening } from "../../core/games/events.ts";
import { clip, quote } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";

/** All that an expression can see. Fog of war is applied before it is built. */
export interface Scope {
  state: Fields;
  /** The event that is arriving at this moment. */
  event?: Happening;
}

export type Evaluate = (scope: Scope) => unknown;

/** What is known of a value before any game is asked. */
export type Kind = "number" | "text" | "truth" | "group" | "any";

const KIND_BY_TYPE: Record<string, Kind> = { number: "number", string: "text", boolean: "truth" };

export function kindOf(value: unknown): Kind {
  return KIND_BY_TYPE[typeof value] ?? "any";
}

export function isKind(value: unknown, kind: Kind): boolean {
  return value !== undefined && (kind === "any" || kind === kindOf(value));
}

/** What `nearest` finds where nothing matches. */
export const NOBODY = Object.freeze({ distance: Infinity });

/** Numbers and text are neither true nor false: they must be compared with something. */
export function truthOf(value: unknown): boolean | undefined {
  if (typeof value === "boolean") return value;
  return typeof value === "object" ? value !== null && value !== NOBODY : undefined;
}

export type Operation = (left: unknown, right: unknown) => unknown;

function onNumbers(operate: (left: number, right: number) => number | boolean): Operation {
  return (left, right) => {
    if (typeof left !== "number" || typeof right !== "number") return undefined;
    const result = operate(left, right);
    return Number.isNaN(result) ? undefined : result;
  };
}

function equality(wanted: boolean): Operation {
  return (left, right) => {
    if (left === undefined || right === undefined) return undefined;
    const comparable = left === null || right === null ||
      (typeof left === typeof right && typeof left !== "object");
    return comparable ? (left === right) === wanted : undefined;
  };
}

export const ARITHMETIC: Record<string, Operation> = {
  "+": onNumbers((a, b) => a + b),
  "-": onNumbers((a, b) => a - b),
  "*": onNumbers((a, b) => a * b),
  "/": onNumbers((a, b) => b === 0 ? NaN : a / b),
  "%": onNumbers((whole, percent) => whole * percent / 100),
};

export const COMPARISONS: Record<string, Operation> = {
  "<": onNumbers((a, b) => a < b),
  "<=": onNumbers((a, b) => a <= b),
  ">": onNumbers((a, b) => a > b),
  ">=": onNumbers((a, b) => a >= b),
  "==": equality(true),
  "!=": equality(false),
};

export function round(value: number): number {
  return Math.abs(value) < 1 ? +value.toPrecision(2) : +value.toFixed(2);
}

/** A value as a result shows it: short, and with words for what JSON cannot hold. */
export function show(value: unknown): unknown {
  if (value === undefined) return "unknown";
  if (value === NOBODY) return "none";
  if (typeof value === "number") return Number.isFinite(value) ? round(value) : "infinite";
  if (typeof value === "string") return clip(value, 100);
  const text = quote(value, 150);
  return text.endsWith("…") ? text : value;
}
