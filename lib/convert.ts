import { didYouMean, quote } from "./errors.ts";
import { type Fields, isFields } from "./json.ts";
import type { Schema } from "./schema.ts";

export type Path = readonly PropertyKey[];

/** More than any message shows. */
const MAX_PROBLEMS = 20;

/** One thing wrong with a value, and where in it. */
export interface Problem {
  path: Path;
  message: string;
}

/**
 * Reads a value as its writer meant it, guided by the schema: quoted numbers, booleans, arrays and
 * objects, keys and choices in any letter case, and null for "not given". Whatever does not fit is
 * left for validation. Unknown keys are problems, since a mistyped one would silently do nothing.
 */
export function convert(
  schema: Schema,
  value: unknown,
  problems: Problem[],
  path: Path = [],
): unknown {
  if (!isFields(schema)) return value;
  const options = schema.anyOf ?? [schema];
  if (typeof value === "string") {
    const takesText = options.some((option) => takes(option, "string") ?? true);
    if (takesText) return schema.enum ? spelling(value, schema.enum) ?? value : value;
    value = unquote(value);
  }
  // JSON would carry it to the mod as null.
  if (typeof value === "number" && !Number.isFinite(value)) {
    problems.push({ path, message: `${value} is not a finite number.` });
  }
  if (Array.isArray(value)) {
    const { items, maxItems = Infinity } = only(options, "array") ?? {};
    // Validation would find a problem in every item before it counted them.
    if (value.length > maxItems) problems.push({ path, message: `over ${maxItems} items.` });
    return items ? value.map((item, i) => convert(items, item, problems, [...path, i])) : value;
  }
  if (!isFields(value)) return value;
  const shape = only(options, "object");
  return shape ? convertFields(shape, value, problems, path) : value;
}

function convertFields(schema: Schema, fields: Fields, problems: Problem[], path: Path): Fields {
  const { properties, additionalProperties: others = !properties || isComposite(schema) } = schema;
  const names = Object.keys(properties ?? {});
  const converted = new Map<string, unknown>();
  for (const [key, value] of Object.entries(fields)) {
    if (problems.length >= MAX_PROBLEMS) break;
    const name = spelling(key, names);
    const member = name === undefined ? others : properties![name];
    if (member === false) {
      const hint = didYouMean(key, names) || ` Known: ${names.join(", ") || "none"}.`;
      problems.push({ path: [...path, key], message: `unknown key ${quote(key)}.${hint}` });
    } else if (converted.has(name ?? key)) {
      problems.push({ path: [...path, key], message: `${quote(name)} is given twice.` });
    } else if (member === true) {
      converted.set(key, value);
    } else if (value !== undefined && (value !== null || member.refusesNull || takesNull(member))) {
      converted.set(name ?? key, convert(member, value, problems, [...path, key]));
    }
  }
  return Object.fromEntries(converted);
}

/** Such a schema declares more keys than its `properties` show. */
function isComposite(schema: Schema): boolean {
  return ["allOf", "oneOf", "patternProperties", "$ref"].some((keyword) => keyword in schema);
}

function takesNull(schema: Schema): boolean {
  return (schema.anyOf ?? [schema]).some((option) => takes(option, "null") ?? true);
}

/** Undefined for a schema that names no type. */
function takes({ type }: Schema, wanted: string): boolean | undefined {
  return typeof type === "string" ? type === wanted : type?.includes(wanted);
}

function only(options: Schema[], type: string): Schema | undefined {
  const matches = options.filter((option) => takes(option, type));
  return matches.length === 1 ? matches[0] : undefined;
}

function spelling(typed: string, known: unknown[]): string | undefined {
  if (known.includes(typed)) return typed;
  const lower = typed.toLowerCase();
  return known.find((it): it is string => typeof it === "string" && it.toLowerCase() === lower);
}

function unquote(text: string): unknown {
  try {
    return JSON.parse(/^(true|false)$/i.test(text) ? text.toLowerCase() : text) ?? text;
  } catch {
    return text;
  }
}
