import { didYouMean, quote } from "./errors.ts";
import { exactInteger, type Fields, isExactInteger, isFields, parseJson } from "./json.ts";
import type { Schema } from "./schema.ts";
import { choicesOf, formsOf, isOpenObject, schemas, takes } from "./schema_forms.ts";

export type Path = readonly PropertyKey[];

/** More than any message shows. */
const MAX_PROBLEMS = 20;
const ANYTHING: Schema = {};

/** One thing wrong with a value, and where in it. */
export interface Problem {
  path: Path;
  message: string;
}

/**
 * Reads a value as its writer meant it, guided by the schema: quoted numbers, booleans, arrays and
 * objects, keys and choices in any letter case, and null or "" for "not given". Whatever does not
 * fit is left for validation. Unknown keys are problems, since a mistyped one would do nothing.
 */
export function convert(root: Schema, whole: unknown, problems: Problem[]): unknown {
  function read(schema: Schema, value: unknown, path: Path): unknown {
    if (typeof value === "string") {
      if (takes(schema, "string", root)) {
        return spelling(value, formsOf(schema, root).flatMap(choicesOf)) ?? value;
      }
      value = exactInteger(value) ?? unquote(value);
    }
    if (typeof value === "number") checkNumber(value, path);
    if (Array.isArray(value)) return readList(formsOf(schema, root), value, path);
    if (!isFields(value) || isExactInteger(value)) return value;
    return readFields(formsOf(schema, root), value, path);
  }

  function checkNumber(value: number, path: Path): void {
    // JSON would carry it to the mod as null.
    if (!Number.isFinite(value)) {
      problems.push({ path, message: `${value} is not a finite number.` });
    } // Its last digits are lost already, so as an id it would name something else.
    else if (Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= 2 ** 64) {
      problems.push({ path, message: "a whole number this long loses digits. Put it in quotes." });
    }
  }

  function readList(forms: Schema[], list: unknown[], path: Path): unknown[] {
    const { maxItems = Infinity } = forms[0];
    // Validation would find a problem in every item before it counted them.
    if (list.length > maxItems) problems.push({ path, message: `over ${maxItems} items.` });
    const tuples = forms.map((it) => it.prefixItems ?? it.items).filter(Array.isArray);
    const rest = anyOf(forms.map(({ items }) => isFields(items) && items));
    return list.map((item, i) => {
      const own = tuples.length ? anyOf(tuples.map((tuple) => tuple[i])) : undefined;
      return problems.length < MAX_PROBLEMS
        ? read(own ?? rest ?? ANYTHING, item, [...path, i])
        : item;
    });
  }

  function readFields(forms: Schema[], fields: Fields, path: Path): Fields {
    const names = forms.flatMap(({ properties }) => Object.keys(properties ?? {}));
    const converted = new Map<string, unknown>();
    for (const [key, value] of Object.entries(fields)) {
      if (problems.length >= MAX_PROBLEMS) break;
      const name = spelling(key, names) ?? key;
      const member = names.includes(name)
        ? anyOf(forms.map(({ properties }) => properties?.[name])) ?? ANYTHING
        : unnamedMember(forms, key);
      if (!member) {
        const hint = didYouMean(key, names) || ` Known: ${names.join(", ") || "none"}.`;
        problems.push({ path: [...path, key], message: `unknown key ${quote(key)}.${hint}` });
      } else if (converted.has(name)) {
        problems.push({ path: [...path, key], message: `${quote(name)} is given twice.` });
      } else if (isGiven(member, value)) {
        converted.set(name, read(member, value, [...path, key]));
      }
    }
    return Object.fromEntries(converted);
  }

  /** The schema of a key that no form names, or undefined if there may be no such key. */
  function unnamedMember(forms: Schema[], key: string): Schema | undefined {
    const matches = forms.flatMap(({ patternProperties }) =>
      Object.entries(patternProperties ?? {})
    )
      .filter(([pattern]) => new RegExp(pattern, "u").test(key)).map(([, member]) => member);
    const others = forms.map(({ additionalProperties }) => additionalProperties);
    const isOpen = matches.length || others.includes(true) ||
      forms.every((it) => !it.properties && it.additionalProperties !== false) ||
      forms.some((it) => isOpenObject(it, root) && it.additionalProperties !== false);
    return anyOf(matches) ?? anyOf(others) ?? (isOpen ? ANYTHING : undefined);
  }

  function isGiven(member: Schema, value: unknown): boolean {
    if (value !== null && value !== "") return value !== undefined;
    return member.refusesNull || takes(member, value === null ? "null" : "string", root);
  }

  return read(isFields(root) ? root : ANYTHING, whole, []);
}

function anyOf(values: unknown[]): Schema | undefined {
  const options = schemas(values);
  return options.length > 1 ? { anyOf: options } : options[0];
}

function spelling(typed: string, known: unknown[]): string | undefined {
  if (known.includes(typed)) return typed;
  const lower = typed.toLowerCase();
  return known.find((it): it is string => typeof it === "string" && it.toLowerCase() === lower);
}

function unquote(text: string): unknown {
  try {
    return parseJson(/^(true|false)$/i.test(text) ? text.toLowerCase() : text) ?? text;
  } catch {
    return text;
  }
}
