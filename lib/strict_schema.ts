import { clip } from "./errors.ts";
import { type Fields, isFields, readPath } from "./json.ts";
import type { Schema } from "./schema.ts";

const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
const NUMBERS = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
const COUNTS = ["minLength", "maxLength", "minItems", "maxItems"];
const MAX_DEPTH = 12;
/** References can multiply a small schema without bound. */
const MAX_REFERENCES = 50;
const MAX_DESCRIPTION = 1000;
/** Anthropic's API refuses a whole request for one parameter with another name. */
const KEY = /^[\w.-]{1,64}$/;

/** For lists that do not say what they hold, which some clients refuse. */
const ANY_ITEM: Schema = {
  anyOf: [
    ...["string", "number", "boolean", "object"].map((type) => ({ type })),
    { type: "array", items: { type: "number" } },
  ],
};

/**
 * Someone else's schema as every client takes it: draft-07, a plain object at the root, no
 * references, typed items in every list, and nothing that a model's API refuses. It is for
 * showing: validate against the original.
 */
export function strictSchema(root: unknown): Schema {
  let references = 0;

  function strict(given: unknown, depth: number): Schema {
    if (!isFields(given) || depth > MAX_DEPTH) return {};
    const below = (it: unknown): Schema => strict(it, depth + 1);
    const { $ref, allOf, ...node } = given;
    const parts = list(allOf).map(below);
    if (typeof $ref === "string" && references++ < MAX_REFERENCES) {
      parts.push(below(readPath(root, $ref.split("/").slice(1))));
    }
    return [...parts, { ...plainKeywords(node), ...nested(node, below) }].reduce(merge);
  }

  // A choice between shapes becomes one shape with the members of all, none of them required.
  const { anyOf = [], ...own } = strict(root, 0);
  const { properties = {}, required, additionalProperties } = [
    ...anyOf.map(({ properties }) => ({ properties })),
    own,
  ].reduce(merge) as Schema;
  return defined({ type: "object", properties, required, additionalProperties });
}

function plainKeywords(node: Fields): Schema {
  const { description, pattern } = node;
  const types = TYPES.filter((type) => [node.type].flat().includes(type));
  const choices = [...new Set("const" in node ? [node.const] : list(node.enum))];
  const bounds = [
    ...NUMBERS.filter((key) => Number.isFinite(node[key])),
    ...COUNTS.filter((key) => Number.isInteger(node[key]) && node[key] as number >= 0),
  ];
  // Gemini takes only words as choices, and each API has its own idea of a valid pattern.
  const areWords = choices.every((it) => typeof it === "string" && it && it.isWellFormed());
  const words = [
    typeof description === "string" && description,
    !areWords && `One of: ${choices.map((it) => JSON.stringify(it)).join(", ")}`,
    typeof pattern === "string" && `Pattern: ${pattern}`,
  ].filter(Boolean).join(" ");
  const usual = node.default ?? undefined;
  return defined({
    type: types.length > 1 ? types : types[0],
    description: clip(words, MAX_DESCRIPTION).toWellFormed() || undefined,
    enum: choices.length && areWords ? choices : undefined,
    default: /\\ud[89a-f]/.test(JSON.stringify(usual) ?? "") ? undefined : usual,
    ...Object.fromEntries(bounds.map((key) => [key, node[key]])),
  });
}

function nested(node: Fields, below: (it: unknown) => Schema): Schema {
  const { properties, additionalProperties: others } = node;
  const all = isFields(properties) ? Object.entries(properties) : undefined;
  const members = all?.filter(([key]) => KEY.test(key));
  const isClosed = others === false && members?.length === all?.length;
  const required = members?.map(([key]) => key).filter((key) => list(node.required).includes(key));
  const anyOf = list(node.anyOf ?? node.oneOf).map(below);
  const isList = [node.type].flat().includes("array");
  return defined({
    properties: members && Object.fromEntries(members.map(([key, it]) => [key, below(it)])),
    required: required?.length ? required : undefined,
    additionalProperties: isFields(others) ? below(others) : isClosed ? false : undefined,
    anyOf: anyOf.length ? anyOf : undefined,
    items: isList ? itemsOf(node, below) : undefined,
  });
}

function itemsOf({ items, prefixItems }: Fields, below: (it: unknown) => Schema): Schema {
  const options = [prefixItems, items].flat().filter(isFields).map(below);
  if (!options.length || options.some(({ type, anyOf }) => !type && !anyOf)) return ANY_ITEM;
  return options.length === 1 ? options[0] : { anyOf: options };
}

function merge(a: Schema, b: Schema): Schema {
  const properties = a.properties && { ...a.properties, ...b.properties };
  const required = a.required && [...new Set([...a.required, ...b.required ?? []])];
  return { ...a, ...defined(b), ...defined({ properties, required }) };
}

function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function defined(schema: Schema): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
}
