/** The mind keeps its lines in the terse form that its model reads. These put them in a player's. */
import type { Line } from "../../../../mind/wire.ts";
import { actionInWords, asOneLine, capitalized, spaced } from "../parts/phrases.ts";

type Fields = Record<string, string>;

const EVENTS = new Map<string, (fields: Fields) => string>([
  ["rule_fired", ({ rule }) => `the rule “${rule}” fired`],
  ["rule_failed", ({ rule, error = "" }) => `the rule “${rule}” failed. ${capitalized(error)}`],
  ["rule_damped", ({ rule }) => `the rule “${rule}” clashes with another`],
  ["rules_changed", () => "the rules were changed"],
  ["order_ended", ({ why = "" }) => `an order ended. ${capitalized(why)}`],
  ["interrupt", ({ reason = "" }) => `the game warns: ${spaced(reason)}`],
  ["stopped", () => "you pressed Stop"],
  ["resumed", () => "you resumed"],
]);

/** What the mind tells its model, by how it begins. */
const PROMPTS = [
  ["The companion died", "It died"],
  ["You are back after a restart", "It is back after a restart"],
  ["Your goal is open", "Its goal is not yet reached"],
];

export function lineInWords({ kind, text }: Line): string {
  if (kind === "did") return deedInWords(text);
  return kind === "event" ? eventInWords(text) : text;
}

/** From `use_item {"item":"bread"} (3 s), then follow`. */
export function tasksInWords(text: string): string {
  return capitalized(text.replace(
    /(?<=^|, then )(\w+)(?: (\{.*?[}…]))?(?= \(|, then |$)/g,
    (_, action, parameters) => asOneLine(actionInWords(action, parameters)),
  ));
}

/** From `use_item {"item":"bread"} -> [failed] There is none. Usage: …`. */
function deedInWords(text: string): string {
  const [, tasks = text, outcome = "done"] = text.match(/^(.*?) -> (.*)/s) ?? [];
  if (outcome.startsWith("done")) return tasksInWords(tasks);
  const [, code, why = ""] = outcome.match(/^\[(\w+)\] (.*?)(?: Usage: | Not run: |$)/s) ?? [];
  const ending = code && code !== "cancelled" ? "failed" : "was ended";
  return `${tasksInWords(tasks)}, which ${ending}. ${capitalized(why)}`.trim();
}

/** From `rule_failed {rule=big error="No bread."}`. */
function eventInWords(text: string): string {
  const prompt = PROMPTS.find(([start]) => text.startsWith(start));
  const [, type, data = ""] = text.match(/^([\w:.-]+)(?: \{(.*))?$/s) ?? [];
  if (prompt || !type) return prompt?.[1] ?? text;
  const pairs = data.matchAll(/(\w+)=(?:"((?:[^"\\]|\\.)*)|(\([^)]*\)|[^\s{}]+))/g);
  const fields = Object.fromEntries(
    [...pairs].map(([, key, quoted, bare]) => [key, bare ?? quoted.replace(/\\(.)/g, "$1")]),
  );
  return capitalized(EVENTS.get(type)?.(fields) ?? asOneLine(actionInWords(type, fields)));
}
