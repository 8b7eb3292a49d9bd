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
const name = z.string("write a name as text.").min(1, "give the rule a name, or leave this out.")
  .max(64, "a name can have 64 letters at most.")
  .refine((text) => !/\p{Cc}/u.test(text), "must be one line of plain text.");
const condition = z.string('write a condition as text, such as "health < 30%".');
const action = z.string('name an action, such as "use_item".');
const parameters = z.union(
  [z.record(z.string(), z.unknown()), z.string()],
  'write them like {"item": "bandage"}.',
).optional();
const steps = z.array(z.object({ action, parameters }), 'write a list, like [{"action": "jump"}].')
  .min(1, "add at least one step.").max(MAX_STEPS, `a rule can have ${MAX_STEPS} steps at most.`);
const flag = z.boolean("write true or false.").optional();
const game = z.string("write the game's name as text.").min(1, "name a game, or leave this out.");

export const RULE = z.object({
  name: name.optional(),
  condition,
  action: action.optional().describe("Any command or game action"),
  parameters: parameters.describe("Text may hold values: {{nearest('item').position.x}}"),
  steps: steps.optional().describe("In place of action"),
  cooldown: seconds.optional().describe(`Seconds between runs; ${DEFAULT_COOLDOWN} by default`),
  for: seconds.optional().describe("Seconds that the condition must hold first"),
  until: condition.optional().describe("Keep firing until this condition holds"),
  once: flag,
  enabled: flag,
  game: game.optional(),
  body: z.enum(["companion", "human", "any"], 'write "companion", "human" or "any".').optional(),
  in_game: flag.describe("Run in the mod's own runner"),
}, 'a rule has the form {"condition": "…", "action": "…"}.');

export const RULES = z.array(RULE, "write the rules as a list, in [ ].").max(MAX_RULES);

export const RULE_FILE = z.object({
  $schema: z.string().optional(),
  game: game.optional().describe("The game of every rule here that names none"),
  rules: RULES.default([]).describe("Earlier rules outrank later ones"),
}, 'a rule file has the form {"rules": [ … ]}.');

/** A rule as it was written. */
export type Definition = z.output<typeof RULE>;

export const ruleReader = zodReader(RULE);
export const fileReader = zodReader(RULE_FILE);
