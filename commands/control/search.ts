import type { Schema } from "../../lib/schema.ts";

/** A command or an action, as `list_commands` shows it. */
export interface Entry {
  name: string;
  alias?: string;
  description: string;
  schema: Schema;
  group: string;
  /** Set when the action belongs to a game that the caller would have to name. */
  game?: string;
}

const FILLERS = new Set("a an and by do for how i in is it my of on or the to with".split(" "));

/** The entries that match any word, best first. Rare words count most, and names count triple. */
export function search(entries: Entry[], query: string): Entry[] {
  const scored = entries.map((entry) => ({
    entry,
    name: ` ${words(entry.name).join(" ")}`,
    text: ` ${words(`${entry.group} ${entry.description}`).join(" ")}`,
    score: 0,
  }));
  for (const word of new Set(words(query)).difference(FILLERS)) {
    // A short word counts only at the start of one, or "ui" would find "build".
    const stem = word.length > 4
      ? word.replace(/(ing|ed|es|s)$/, "")
      : ` ${word.replace(/(?<=...)s$/, "")}`;
    const hits = scored.filter(({ name, text }) => name.includes(stem) || text.includes(stem));
    const rarity = Math.log(1 + entries.length / hits.length);
    for (const hit of hits) hit.score += rarity * (hit.name.includes(stem) ? 3 : 1);
  }
  return scored.filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.name.length - b.name.length)
    .map(({ entry }) => entry);
}

function words(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
