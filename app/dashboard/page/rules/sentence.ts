/** A rule in the words that a player would choose for it. */
import { actionInWords, asOneLine, capitalized, type Phrase } from "../parts/phrases.ts";
import type { Clause, Definition } from "../wire.ts";
import { fromCode } from "./clauses.ts";

/** A name has up to 64 characters, and may need a number after it. */
const NAME_LENGTH = 60;

/** Undefined for a condition that only the rule language can say. */
export function conditionInWords(code: string, clauses: Clause[]): string | undefined {
  return fromCode(code, clauses)?.map(({ clause: { label, short, blank, unit = "" }, value }) => {
    const filled = blank === "text" ? `“${value}”` : `${value} ${unit}`.replace(/ %$/, "%");
    return `${short ?? label} ${filled}`.trim();
  }).join(" and ");
}

export function stepsInWords(rule: Definition): string {
  return phrasesOf(rule).map(asOneLine).join(", then ");
}

/** Such as "Use bread when hunger is above 70%", with a number if another rule has that name. */
export function nameFor(rule: Definition, clauses: Clause[], taken: unknown[] = []): string {
  const { condition = "" } = rule;
  const [{ doing } = { doing: "act" }] = phrasesOf(rule);
  const whole = `${capitalized(doing)} when ${conditionInWords(condition, clauses) ?? condition}`
    .replace(/\s+/g, " ").trim();
  const base = whole.length > NAME_LENGTH ? `${whole.slice(0, NAME_LENGTH - 1)}…` : whole;
  let name = base;
  for (let n = 2; taken.includes(name); n++) name = `${base} ${n}`;
  return name;
}

export function hasMadeName(rule: Definition, clauses: Clause[]): boolean {
  return [rule.name, rule.name?.replace(/ \d+$/, "")].includes(nameFor(rule, clauses));
}

/** While they are being typed, the steps may be anything. */
function phrasesOf(rule: Definition): Phrase[] {
  return (Array.isArray(rule.steps) ? rule.steps : [rule])
    .filter((step) => typeof step?.action === "string")
    .map(({ action, parameters }) => actionInWords(action!, parameters));
}
