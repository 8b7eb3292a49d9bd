import type { Caller } from "../../core/access/caller.ts";
import type { Position } from "../../core/api.ts";
import { quote } from "../../lib/errors.ts";
import { byteLength } from "../../lib/json.ts";
import { search } from "../control/search.ts";
import type { Notebook } from "./notebook.ts";

export interface RecollectionOptions {
  /** What matches these words comes first; otherwise the newest does. */
  about?: string;
  /** Leaves out what does not match. */
  matchesOnly?: boolean;
  bytes: number;
}

/** As much of a world's memory as fits, as text. It is "" when there is nothing to tell. */
export function recollect(book: Notebook, caller: Caller, options: RecollectionOptions): string {
  const { about = "", matchesOnly, bytes } = options;
  const sections = Object.entries({
    Places: book.places(caller).map((it) => `${quote(it.name)} ${showPosition(it.position)}`),
    "Earlier play": book.history(caller).map((it) => `${showDate(it.time)} ${it.text}`),
    Notes: book.notes(caller).map((it) => `#${it.id} ${quote(it.text, 500)}`),
  }).map(([heading, lines]) => {
    const newest = lines.toReversed();
    const entries = newest.map((description) => ({ name: "", description, schema: {}, group: "" }));
    const matches = search(entries, about).map(({ description }) => description);
    return { heading, lines: matchesOnly ? matches : [...new Set([...matches, ...newest])] };
  }).filter(({ lines }) => lines.length);

  // In turns, so that many notes do not crowd out every place.
  let room = bytes - sections.length * HEADING_BYTES;
  const shown = sections.map((): string[] => []);
  for (let i = 0; sections.some(({ lines }) => i < lines.length); i++) {
    for (const [n, { lines }] of [...sections.entries()].reverse()) {
      if (i >= lines.length || byteLength(lines[i]) + 3 > room) continue;
      room -= byteLength(lines[i]) + 3;
      shown[n].push(`- ${lines[i]}`);
    }
  }
  return sections.flatMap(({ heading, lines }, n) => {
    const more = lines.length - shown[n].length;
    return [`${heading}${more ? ` (${more} more: recall)` : ""}:`, ...shown[n]];
  }).join("\n");
}

const HEADING_BYTES = "Earlier play (1000 more: recall):\n".length;

export function showPosition({ x, y, z }: Position): string {
  return `(${[x, y, z].filter((it) => it !== undefined).map((it) => +it.toFixed(1)).join(",")})`;
}

/** Such as "Jan 04", in local time. */
function showDate(time: number): string {
  return new Date(time).toDateString().slice(4, 10);
}
