import { z } from "zod";
import { quote, TagalongError } from "../../lib/errors.ts";
import { type Fields, isExactInteger, isFields } from "../../lib/json.ts";
import type { Action } from "../../core/games/action.ts";
import type { Schema } from "../../lib/schema.ts";
import { actionNames } from "../action_names.ts";
import { refuseTimestamps } from "../timestamp.ts";
import { knownTraits, NOTES, TAKE_SCREENSHOT } from "./rimworld.ts";

/** Lib.GAB's own account of a parameter, with the name of its .NET type. */
const PARAMETER = z.object({
  name: z.string(),
  type: z.string().catch(""),
  description: z.string().optional().catch(undefined),
  required: z.boolean().catch(false),
});

const TOOL = z.object({
  name: z.string(),
  title: z.string().catch(""),
  description: z.string().catch(""),
  inputSchema: z.custom<Schema>(isFields).optional().catch(undefined),
  parameters: z.array(PARAMETER).catch([]),
  tags: z.array(z.string()).catch([]),
});

type Tool = z.output<typeof TOOL>;

const RUNS_CODE =
  /(^|[/_-])(eval|evaluate|exec|shell|(run|execute)[_-](script|lua|code|command|csharp|python))($|[/_-])/;

const JSON_TYPES = Object.entries({
  string: /^(string|char|guid)$/i,
  boolean: /^bool/i,
  integer: /^(u?int(\d+|eger)?|s?byte)$/i,
  number: /^(single|double|decimal|float|number)$/i,
  array: /\[\]$|^I?(List|Enumerable)|^array$/,
});

const INTEGERS: Record<string, [bits: number, isSigned: boolean]> = {
  SByte: [8, true],
  Byte: [8, false],
  Int16: [16, true],
  UInt16: [16, false],
  Int32: [32, true],
  UInt32: [32, false],
  Int64: [64, true],
  UInt64: [64, false],
};

/** An action, with what it takes to call it. */
export interface Offer {
  action: Action;
  method: string;
  /** Absent for a method of the protocol itself. */
  tool?: Tool;
}

/** A mod's tool list as actions. `reads` names more that change nothing. */
export function readTools(listed: unknown, reads: string[] = []): Offer[] {
  const tools = [listed].flat().flatMap((tool) => TOOL.safeParse(tool).data ?? []);
  const names = actionNames(tools.map(({ name }) => name));
  const offers = tools.map((tool) => ({
    tool,
    method: "tools/call",
    action: toAction(tool, names.get(tool.name)!, reads),
  }));
  const camera = offers.find(({ tool }) => tool.name === TAKE_SCREENSHOT);
  if (camera) {
    const description = "Take a picture of the game, and keep no file.";
    const schema = { type: "object", properties: {} };
    offers.push({
      ...camera,
      action: { ...camera.action, name: "screenshot", alias: undefined, description, schema },
    });
  }
  return offers;
}

function toAction(tool: Tool, name: string, reads: string[]): Action {
  const known = knownTraits(tool.name);
  const tags = tool.tags.map((tag) => tag.toLowerCase().replaceAll("_", "-"));
  const readOnly = tags.includes("read-only") || reads.includes(name) || reads.includes(tool.name);
  return {
    name,
    alias: tool.name === name ? undefined : tool.name,
    description: [tool.description || tool.title, NOTES[tool.name] ?? []].flat().join(" "),
    schema: repaired(tool),
    group: known.group ?? tool.name.split("/")[0],
    readOnly: readOnly || known.readOnly,
    concurrent: known.concurrent,
    dangerous: known.dangerous || tags.includes("dangerous") || RUNS_CODE.test(tool.name),
  };
}

/** Lib.GAB calls a dictionary an array, and whatever else it does not know (an enum) an object. */
function repaired({ parameters, inputSchema: schema = builtFrom(parameters) }: Tool): Schema {
  for (const { name, type } of parameters) {
    const property = schema.properties?.[name];
    if (!isFields(property)) continue;
    if (/Dictionary|^JObject$/.test(type)) property.type = "object";
    else if (property.type === "object" || type === "JToken") delete property.type;
  }
  return schema;
}

function builtFrom(parameters: Tool["parameters"]): Schema {
  const properties = parameters.map(({ name, type, description }) => {
    const [jsonType = "object"] = JSON_TYPES.find(([, pattern]) => pattern.test(type)) ?? [];
    return [name, { type: jsonType, ...description && { description } }];
  });
  const required = parameters.filter((it) => it.required).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

/** Refuses the values that Lib.GAB would silently hand to the tool as something else. */
export function checkForLibGab({ action, tool }: Offer, values: Fields): void {
  for (const { name, type } of tool?.parameters ?? []) {
    const value = values[name];
    if (!/^(DateTime|Nullable)/.test(type)) refuseTimestamps(action.name, value, name);
    const isInteger = action.schema.properties?.[name]?.type === "integer";
    // Lib.GAB does not say how wide a nullable integer is.
    const [bits, isSigned] = INTEGERS[type.replace("[]", "")] ?? (isInteger ? INTEGERS.Int64 : []);
    const misfit = bits && [value].flat().find((it) => !fits(it, bits, isSigned));
    if (misfit) {
      const kind = `${bits}-bit ${isSigned ? "" : "unsigned "}integer`;
      const cause = `${name}: ${quote(misfit)} does not fit the mod's ${kind}.`;
      throw new TagalongError("bad_arguments", `Bad arguments for ${action.name}: ${cause}`);
    }
  }
}

function fits(value: unknown, bits: number, isSigned?: boolean): boolean {
  if (!Number.isInteger(value) && !isExactInteger(value)) return true;
  const whole = BigInt(typeof value === "number" ? value : JSON.stringify(value));
  return whole === (isSigned ? BigInt.asIntN(bits, whole) : BigInt.asUintN(bits, whole));
}

/** Scripts set their own limits, inside a string. */
const SCRIPT_SECONDS = 600;
const LONGEST_SECONDS = 86_400;

/** How long a call means to take: what its arguments say, or else their defaults. */
export function secondsAskedFor({ action }: Offer, values: Fields): number {
  const waits = Object.entries(action.schema.properties ?? {})
    .filter(([name]) => /(timeout|duration)Ms$/i.test(name))
    .map(([name, property]) => Math.max(0, Number(values[name] ?? property?.default) || 0) / 1000);
  const start = action.dangerous ? SCRIPT_SECONDS : 0;
  return Math.min(waits.reduce((a, b) => a + b, start), LONGEST_SECONDS);
}
