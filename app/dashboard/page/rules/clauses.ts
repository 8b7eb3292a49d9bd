/** Between a condition's code and the clauses, joined by "and", that a player chooses. */
import type { Clause } from "../wire.ts";

export interface Chosen {
  clause: Clause;
  value: string;
}

const NUMBER = String.raw`(-?[\d.]+)`;
const QUOTED = String.raw`'((?:[^'\\]|\\['\\])*)'`;

export function toCode(chosen: Chosen[]): string {
  return chosen.map(({ clause: { before, blank, after = "" }, value }) => {
    if (!blank) return before;
    // Many keyboards have a comma where the language has a point.
    if (blank === "number") return before + value.trim().replace(",", ".") + after;
    return `${before}'${value.trim().replace(/['\\]/g, "\\$&")}'${after}`;
  }).join(" and ");
}

/** Undefined for a condition that cannot be made by choosing. */
export function fromCode(code: string, clauses: Clause[]): Chosen[] | undefined {
  if (!code) return [];
  for (const clause of clauses) {
    const { before, blank, after = "" } = clause;
    const hole = !blank ? "()" : blank === "number" ? NUMBER : QUOTED;
    const found = code.match(`^${literally(before)}${hole}${literally(after)}(?: and |$)`);
    if (!found) continue;
    const rest = fromCode(code.slice(found[0].length), clauses);
    return rest && [{ clause, value: found[1].replace(/\\(.)/g, "$1") }, ...rest];
  }
}

/** Browsers have had `RegExp.escape` only since 2025. */
function literally(text: string): string {
  return text.replace(/\W/g, "\\$&");
}
