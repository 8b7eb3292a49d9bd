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
    if (blank === "number") return before + digitsOf(value, after) + after;
    return `${before}'${value.trim().replace(/['\\]/g, "\\$&")}'${after}`;
  }).join(" and ");
}

/** Why what is typed in a clause's blank will not do. An empty one is merely unfinished. */
export function mistakeIn({ clause: { blank, after }, value }: Chosen): string | undefined {
  if (blank !== "number" || !value.trim()) return undefined;
  const number = Number(digitsOf(value, after) || NaN);
  if (!Number.isFinite(number)) return "Give a number, such as 30.";
  if (after === "%" && (number < 0 || number > 100)) return "Give a percentage from 0 to 100.";
}

/** Many keyboards have a comma where the language has a point, and people type the unit too. */
function digitsOf(value: string, after = ""): string {
  return value.replace(",", ".").replace(after, "").trim();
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
