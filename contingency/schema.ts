/** The shape of rules, as files, tools and editors see it. */
import { z } from "zod";
import { zodReader } from "../lib/validate.ts";

/** In one file, or of one agent. */
export const MAX_RULES = 10_000;
const MAX_STEPS = 32;
export const DEFAULT_COOLDOWN = 5;

const SECONDS_IN = new Map(Object.entries({ ms: 0.001, "": 1, s: 1, m: 60, h: 3600 }));
const TIME =
  /^(\d+[.,]?\d*|[.,]\d+) *(?:(ms)|(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:ours?|rs?)?)?$/;

/** Reads a time as people type it: ".5", "5s" or "2 min". */
function toSeconds(typed: unknown): unknown {
  const match = typeof typed === "string" && typed.trim().toLowerCase().match(TIME);
  // "1,000" is one second in some countries and a thousand in others.
  if (!match || /,\d{3}/.test(match[1])) return typed;
  return Number(match[1].replace(",", ".")) * SECONDS_IN.get(match.slice(2).join(""))!;
}

const seconds = z.preprocess(
  toSeconds,
  z.number('write a time, such as 5, "0.5 s" or "2 min".')
    .min(0, "a time cannot be below 0.").max(86_400, "a time can be 24 hours at most."),
);
const name = z.string().min(1).max(64)
  .refine((text) => !/\p{Cc}/u.test(text), "must be one line of plain text.");
const parameters = z.union(
  [z.record(z.string(), z.unknown()), z.string()],
  'write them like {"item": "bandage"}.',
).optional();

export const RULE = z.object({
  name: name.optional(),
  condition: z.string('write one, such as "health < 30%".'),
  action: z.string().optional().describe("Any command or game action"),
  parameters: parameters.describe("Text may hold values: {{nearest('item').position.x}}"),
  steps: z.array(z.object({ action: z.string(), parameters })).min(1).max(MAX_STEPS).optional()
    .describe("In place of action"),
  cooldown: seconds.optional().describe(`Seconds between runs; ${DEFAULT_COOLDOWN} by default`),
  for: seconds.optional().describe("Seconds that the condition must hold first"),
  until: z.string().optional().describe("Keep firing until this condition holds"),
  once: z.boolean().optional(),
  enabled: z.boolean().optional(),
  game: z.string().min(1).optional(),
  body: z.enum(["companion", "human", "any"]).optional(),
  in_game: z.boolean().optional().describe("Run in the mod's own runner"),
});

export const RULES = z.array(RULE).max(MAX_RULES);

export const RULE_FILE = z.object({
  $schema: z.string().optional(),
  game: z.string().min(1).optional().describe("The game of every rule here that names none"),
  rules: RULES.default([]).describe("Earlier rules outrank later ones"),
}, 'a rule file has the form {"rules": [ … ]}.');

/** A rule as it was written. */
export type Definition = z.output<typeof RULE>;

export const ruleReader = zodReader(RULE);
export const fileReader = zodReader(RULE_FILE);
