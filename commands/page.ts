import { z } from "tagalong";
import type { Feed, Numbered } from "../lib/feed.ts";
import { byteLength } from "../lib/json.ts";
import { LIMITS } from "../lib/limits.ts";

/** The arguments of a command that reads a feed. */
export const CURSOR = {
  after: z.int().min(0).optional().describe("The last cursor you got; by default, the newest"),
  limit: z.int().min(1).max(LIMITS.history).default(30),
};

export interface Page<T> {
  entries: Numbered<T>[];
  cursor: number;
  more?: true;
  /** How many entries after the given cursor are no longer kept. */
  dropped?: number;
}

/** One page of a feed. It fits in a result, since a cut would lose the cursor and skip entries. */
export function page<T extends object>(
  feed: Feed<T>,
  { after, limit }: { after?: number; limit: number },
  shown = (entry: Numbered<T>): Numbered<T> | undefined => entry,
): Page<T> {
  const unread = feed.after(after ?? 0).flatMap((entry) => shown(entry) ?? []);
  const wanted = after === undefined ? unread.slice(-limit).reverse() : unread.slice(0, limit);
  let bytes = 100;
  const fitting = wanted.filter((entry, i) => {
    bytes += byteLength(JSON.stringify(entry)) + 1;
    return i === 0 || bytes <= LIMITS.resultBytes;
  });
  const entries = after === undefined ? fitting.reverse() : fitting;
  const more = after !== undefined && entries.length < unread.length;
  return {
    cursor: more ? entries.at(-1)!.seq : feed.latest,
    more: more || undefined,
    dropped: after === undefined ? undefined : feed.droppedAfter(after) || undefined,
    entries,
  };
}
