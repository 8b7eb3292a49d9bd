/** What a JSON Schema allows, however it says so: by reference, combination, choice or condition. */
import { isFields, readPath } from "./json.ts";
import type { Schema } from "./schema.ts";

/** References can multiply a small schema without bound. */
const MAX_FORMS = 200;

const known = new WeakMap<Schema, Schema[]>();

/** A schema, and each one that describes the same value with it. */
export function formsOf(schema: Schema, root: Schema): Schema[] {
  return known.getOrInsertComputed(schema, () => {
    const forms = new Set([schema]);
    for (const form of forms) {
      if (forms.size < MAX_FORMS) { for (const part of partsOf(form, root)) forms.add(part); }
    }
    return [...forms];
  });
}

/** Whether a value of a JSON type could fit. It is so for every type if none is named. */
export function takes(schema: Schema, type: string, root: Schema, depth = 0): boolean {
  if (depth > 6) return true;
  const fits = (part: Schema): boolean => takes(part, type, root, depth + 1);
  const types = [schema.type ?? type].flat().map((it) => it === "integer" ? "number" : it);
  const choices = choicesOf(schema);
  const options = optionsOf(schema);
  return types.includes(type) &&
    (!choices.length || choices.some((it) => typeOf(it) === type)) &&
    requirementsOf(schema, root).every(fits) &&
    (!options.length || options.some(fits));
}

export function choicesOf(schema: Schema): unknown[] {
  return "const" in schema ? [schema.const] : [schema.enum ?? []].flat();
}

/** Whether a form describes objects, yet names none of their keys, itself or through a part. */
export function isOpenObject(form: Schema, root: Schema): boolean {
  return [form.type].flat().includes("object") && !form.properties && !partsOf(form, root).length;
}

function partsOf(schema: Schema, root: Schema): Schema[] {
  const branches = schemas([schema.then, schema.else]);
  return [...requirementsOf(schema, root), ...optionsOf(schema), ...branches];
}

function requirementsOf({ $ref, allOf }: Schema, root: Schema): Schema[] {
  const keys = typeof $ref === "string" && $ref.startsWith("#") && $ref.split("/").slice(1);
  return schemas([keys && readPath(root, keys), allOf]);
}

function optionsOf({ anyOf, oneOf }: Schema): Schema[] {
  return schemas([anyOf, oneOf]);
}

/** The schemas among some values and lists. Mods send anything. */
export function schemas(values: unknown[]): Schema[] {
  return values.flat().filter(isFields);
}

function typeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}
