import { type Fields, isFields } from "../../lib/json.ts";

/** Older Unity prints in the player's locale, so the decimal mark may be a comma. */
const NUMBER = String.raw`(-?\d+(?:[.,]\d+)?(?:E[-+]\d+)?)`;

/** How Unity prints its structs, with each part named where its number stands. */
const FORMS = [
  "({x}, {y})",
  "({x}, {y}, {z})",
  "({x}, {y}, {z}, {w})",
  "RGBA({r}, {g}, {b}, {a})",
  "(x:{x}, y:{y}, width:{width}, height:{height})",
].map((form) => ({
  parts: Array.from(form.matchAll(/{(\w+)}/g), ([, name]) => name),
  pattern: new RegExp(`^${form.replace(/[()]/g, "\\$&").replace(/{\w+}/g, NUMBER)}$`),
}));

/** The mod sends no types, so these are taken for the text that they most likely are. */
const TEXT_MEMBER = /(text|name|label|caption|title|lines|string|message|description)$/i;

/** A vector, quaternion, colour or rectangle as numbers; any other text as it is. */
export function parseStruct(text: string): Fields | string {
  if (!text.endsWith(")")) return text;
  for (const { parts, pattern } of FORMS) {
    const numbers = pattern.exec(text)?.slice(1).map((it) => Number(it.replace(",", ".")));
    if (numbers) return Object.fromEntries(parts.map((name, i) => [name, numbers[i]]));
  }
  const [, center, extents] = /^Center: (\([^)]*\)), Extents: (\([^)]*\))$/.exec(text) ?? [];
  return center ? { center: parseStruct(center), extents: parseStruct(extents) } : text;
}

/** Replaces, in place, the printed structs among the values of members anywhere in a result. */
export function parseMembers(node: unknown): void {
  if (Array.isArray(node)) return node.forEach(parseMembers);
  if (!isFields(node)) return;
  for (const key in node) {
    const member = memberAt(node, key);
    if (member === undefined) parseMembers(node[key]);
    else node[key] = parseValue(member, node[key]);
  }
}

/** The name of the member whose value stands at `key`, if one does. */
function memberAt(node: Fields, key: string): string | undefined {
  if (key === "fields" || key === "color") return key;
  if (key === "field_value") return String(node.field_name);
  if (key === "before" || key === "after") return String(node.member_type);
}

function parseValue(member: string, value: unknown): unknown {
  if (typeof value === "string") return TEXT_MEMBER.test(member) ? value : parseStruct(value);
  if (Array.isArray(value)) return value.map((item) => parseValue(member, item));
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, parseValue(key, it)]));
}
