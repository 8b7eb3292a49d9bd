/** What the mind did and noticed, in a player's words. */
import type { Deed, Line } from "../../../../mind/wire.ts";
import { actionInWords, asOneLine, capitalized, spaced } from "../parts/phrases.ts";

type Fields = Record<string, string>;

const EVENTS = new Map<string, (fields: Fields) => string>([
  ["rule_fired", ({ rule }) => `the rule “${rule}” fired`],
  ["rule_failed", ({ rule, error = "" }) => `the rule “${rule}” failed. ${capitalized(error)}`],
  ["rule_damped", ({ rule }) => `the rule “${rule}” clashes with another`],
  ["rules_changed", () => "the rules were changed"],
  ["order_ended", ({ why = "" }) => `an order ended. ${capitalized(why)}`],
  [
    "interrupt",
    ({ reason = "" }) => reason === "died" ? "it died" : `the game warns: ${spaced(reason)}`,
  ],
  ["stopped", () => "you pressed Stop"],
  ["resumed", () => "you resumed"],
]);

export function lineInWords({ text, deed, event }: Line): string {
  if (deed) return deedInWords(deed);
  if (!event) return text;
  const { type, data } = event;
  return capitalized(EVENTS.get(type)?.(data) ?? asOneLine(actionInWords(type, data)));
}

export function deedInWords({ name, args, ending, note = "" }: Deed): string {
  const doing = capitalized(asOneLine(actionInWords(name, args)));
  if (!ending) return note ? `${doing}: ${note}` : doing;
  return `${doing}, which ${ending === "ended" ? "was ended" : "failed"}. ${capitalized(note)}`
    .trim();
}
