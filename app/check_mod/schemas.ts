import { z } from "zod";
import type { Problem } from "../../lib/convert.ts";
import { quote } from "../../lib/errors.ts";
import { readPath } from "../../lib/json.ts";
import type { Schema } from "../../lib/schema.ts";

const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
const BOUNDS = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];

/** What is wrong in the keywords that decide whether parameters are let through. */
export function schemaProblems(root: Schema): Problem[] {
  if (root.type !== "object") return [{ path: ["type"], message: 'must be "object"' }];
  const problems: Problem[] = [];
  const visit = (node: unknown, path: string[]): void => {
    if (typeof node === "boolean") return;
    const { data, error } = KEYWORDS.safeParse(node);
    for (const it of error?.issues ?? []) problems.push({ ...it, path: [...path, ...it.path] });
    if (!data) return;
    const { properties, required, $ref, items, additionalProperties } = data;
    for (const name of required ?? []) {
      if (!properties || Object.hasOwn(properties, name) || additionalProperties) continue;
      problems.push({ path: [...path, "required"], message: `${quote(name)} is not a property` });
    }
    if ($ref && readPath(root, $ref.split("/").slice(1)) === undefined) {
      problems.push({ path: [...path, "$ref"], message: `${quote($ref)} points at nothing` });
    }
    for (const key of ["properties", "definitions", "anyOf", "oneOf", "allOf"] as const) {
      for (const [name, it] of Object.entries(data[key] ?? {})) visit(it, [...path, key, name]);
    }
    for (const it of [items ?? []].flat()) visit(it, [...path, "items"]);
    if (additionalProperties) visit(additionalProperties, [...path, "additionalProperties"]);
  };
  visit(root, []);
  return problems;
}

const type = z.enum(TYPES);
const list = z.array(z.unknown()).nullish();
const members = z.record(z.string(), z.unknown()).nullish();

const KEYWORDS = z.object({
  ...Object.fromEntries(BOUNDS.map((keyword) => [keyword, z.number().nullish()])),
  type: z.union([type, z.array(type)], `must be one of ${TYPES.join(", ")}`).nullish(),
  required: z.array(z.string()).nullish(),
  pattern: z.string().refine(isPattern, "is not a regular expression").nullish(),
  $ref: z.string().startsWith("#").nullish(),
  items: z.unknown().optional(),
  additionalProperties: z.unknown().optional(),
  properties: members,
  definitions: members,
  enum: list,
  anyOf: list,
  oneOf: list,
  allOf: list,
});

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text, "u"));
  } catch {
    return false;
  }
}
