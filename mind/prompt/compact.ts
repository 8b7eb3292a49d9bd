import { showPosition } from "../../commands/memory/recollection.ts";
import type { Position } from "../../core/api.ts";
import { byteLength, type Fields, isFields } from "../../lib/json.ts";

/** A value in half the tokens of JSON. Text of several words stays quoted, and on one line. */
export function compact(value: unknown): string {
  if (typeof value === "number") {
    return String(Math.abs(value) < 1 ? +value.toPrecision(2) : +value.toFixed(1));
  }
  if (typeof value === "string") return /^[\w:.-]+$/.test(value) ? value : JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.slice(0, 200).map(compact).join(", ")}]`;
  if (!isFields(value)) return String(value);
  const fields = Object.entries(value).filter(([, it]) => it !== undefined);
  const keys = fields.map(([key]) => key).sort().join();
  if (keys === "count,item") return `${compact(value.count)} ${compact(value.item)}`;
  if (/^x,y(,z)?$/.test(keys) && fields.every(([, it]) => typeof it === "number")) {
    return showPosition(value as unknown as Position);
  }
  return `{${fields.map(([key, it]) => `${compact(key)}=${compact(it)}`).join(" ")}}`;
}

/** A text cut to a number of bytes, which tell its tokens better than characters do. */
export function fit(text: string, bytes: number): string {
  if (byteLength(text) <= bytes) return text;
  const { read } = new TextEncoder().encodeInto(
    text,
    new Uint8Array(Math.max(0, Math.floor(bytes) - 3)),
  );
  return `${text.slice(0, read)}…`;
}

/** State, a member a line. Small members stay whole, and the large ones share what is left. */
export function compactState(state: Fields, bytes: number): string {
  const lines = Object.entries(state).map(([name, it]) => `${compact(name)}=${compact(it)}`);
  let room = bytes;
  const shortest = [...lines.keys()].sort((a, b) => lines[a].length - lines[b].length);
  for (const [done, i] of shortest.entries()) {
    lines[i] = fit(lines[i], Math.max(40, Math.floor(room / (lines.length - done)) - 1));
    room -= byteLength(lines[i]) + 1;
  }
  return fit(lines.join("\n"), bytes);
}
