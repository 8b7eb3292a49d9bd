/**
 * Edits of JSON that a person typed. Comments, line ends, a BOM and the layout stay as they were.
 * jsonc-parser's own `modify` is no use here: it drops the comments in and near what it changes.
 */
import { applyEdits, getNodeValue, type Node } from "jsonc-parser";
import { quote } from "./errors.ts";
import { isFields } from "./json.ts";
import { JsoncText, type JsonPath } from "./jsonc_text.ts";

export interface EditOptions {
  /** Finds a key in any letter case, as Tagalong reads its own files. */
  anyCase?: boolean;
}

/**
 * Sets the value at a path, or removes it if `value` is undefined. Missing parents are made, and
 * an index past the end of a list adds to it. Throws a `bad_file` error if the text is not JSON.
 *
 * @example setValue('{ "port": 1 } // mine', ["port"], 2) // '{ "port": 2 } // mine'
 */
export function setValue(
  text: string,
  path: JsonPath,
  value: unknown,
  options: EditOptions = {},
): string {
  const file = new JsoncText(text);
  const { node, rest } = file.find(path, options);
  if (value === undefined) {
    // Again, since a key may be given twice.
    const repeated = typeof path.at(-1) === "string";
    if (!node?.parent || rest.length) return text;
    return repeated ? setValue(remove(file, node), path, value, options) : remove(file, node);
  }
  if (!node) {
    const gap = /^\uFEFF?$|[\r\n]$/.test(text) ? "" : file.lineEnd;
    return text + gap + file.format(nest(path, value), "") + file.lineEnd;
  }
  if (rest.length) {
    const [key, ...below] = rest;
    if (node.type !== (typeof key === "string" ? "object" : "array")) {
      return replace(file, node, nest(rest, value));
    }
    return append(
      file,
      node,
      typeof key === "string" ? `${JSON.stringify(key)}: ` : "",
      nest(below, value),
    );
  }
  const old = getNodeValue(node);
  if (JSON.stringify(old) === JSON.stringify(value)) return text;
  // Part by part, so that each comment stays beside what it describes.
  const setPart = (text: string, [key, part]: [string | number, unknown]): string =>
    setValue(text, [...path, key], part, options);
  if (isFields(old) && isFields(value)) {
    const gone = Object.keys(old).filter((key) => !Object.hasOwn(value, key));
    return [...gone.map(removal), ...Object.entries(value)].reduce(setPart, text);
  }
  if (Array.isArray(old) && Array.isArray(value)) {
    const gone = old.slice(value.length).map(() => removal(value.length));
    return [...gone, ...value.entries()].reduce(setPart, text);
  }
  return replace(file, node, value);
}

/**
 * Moves an item of the list at `path`, with the comments in it, beside it and right above it.
 * Headings, and items that were commented out, stay where they are.
 */
export function moveItem(
  text: string,
  path: JsonPath,
  from: number,
  to: number,
  options: EditOptions = {},
): string {
  const file = new JsoncText(text);
  const { node, rest } = file.find(path, options);
  const items = node?.type === "array" && !rest.length ? node.children! : [];
  if (!items[from] || !items[to]) throw new RangeError(`${quote(path)} has no such item.`);
  const affected = items.slice(Math.min(from, to), Math.max(from, to) + 1);
  // Where items share a line, nothing tells whose a comment is.
  const ownLines = affected.every((item) => file.hasOwnLines(item));
  const places = affected.map((item) => {
    const start = ownLines ? file.startOfDescription(item) : item.offset;
    const after = ownLines ? file.restOfLine(endOf(item)) : [];
    const comma = after.includes(",") ? "," : "";
    const body = text.slice(start, endOf(item));
    const beside = after.filter((token) => token !== ",").join("");
    return { offset: start, length: body.length + after.join("").length, body, comma, beside };
  });
  const moved = from < to ? [...places.slice(1), places[0]] : [places.at(-1)!, ...places];
  return applyEdits(
    text,
    places.map((place, i) => ({
      ...place,
      content: moved[i].body + place.comma + moved[i].beside,
    })),
  );
}

function replace(file: JsoncText, node: Node, value: unknown): string {
  const indent = file.indentAt(node.offset);
  const written = file.format(value, node.parent && file.isOneLine(node) ? undefined : indent);
  const content = [...file.commentsIn(node), written].join(file.lineEnd + indent);
  return applyEdits(file.text, [{ offset: node.offset, length: node.length, content }]);
}

function append(file: JsoncText, parent: Node, label: string, value: unknown): string {
  const { text, lineEnd } = file;
  const last = parent.children!.at(-1);
  const close = endOf(parent) - 1;
  const head = text.slice(0, close).trimEnd();
  const trailingComma = last && file.commaAfter(last) !== undefined ? "," : "";
  const before = last && !trailingComma
    ? `${head.slice(0, endOf(last))},${head.slice(endOf(last))}`
    : head;
  const gap = text.slice(head.length, close);
  if (file.isOneLine(parent)) {
    const added = `${last ? " " : gap}${label}${file.format(value)}${trailingComma}`;
    return before + added + text.slice(head.length);
  }
  const outer = file.indentAt(parent.offset);
  const model = parent.children!.findLast((child) => file.beginsLine(child.offset));
  const indent = model ? file.indentAt(model.offset) : outer + file.indentUnit;
  const added = lineEnd + indent + label + file.format(value, indent) + trailingComma;
  // Spaces that end the line above may be part of a comment.
  const [, spaces = "", below = lineEnd + outer] = gap.match(/^([ \t]*)([\r\n].*)$/s) ?? [];
  return before + spaces + added + below + text.slice(close);
}

function remove(file: JsoncText, value: Node): string {
  const node = value.parent!.type === "property" ? value.parent! : value;
  const previous = node.parent!.children!.findLast(({ offset }) => offset < node.offset);
  const comma = file.commaAfter(node) ?? (previous && file.commaAfter(previous));
  const slice = (start: number, end?: number): string =>
    comma !== undefined && comma >= start && comma < (end ?? Infinity)
      ? file.text.slice(start, comma) + file.text.slice(comma + 1, end)
      : file.text.slice(start, end);
  const [before, after] = [slice(0, node.offset), slice(endOf(node))];
  const newLine = file.lineEnd + file.indentAt(node.offset);
  const rest = after.replace(/^[ \t]+/, "");
  const endsLine = /^[\r\n]/.test(rest);
  const comments = file.commentsIn(node);
  if (comments.length) return before + comments.join(newLine) + (endsLine ? "" : newLine) + rest;
  if (!file.beginsLine(node.offset)) {
    return endsLine || previous ? before.replace(/[ \t]+$/, "") + after : before + rest;
  }
  if (!endsLine) return before + rest;
  return before.slice(0, before.length - file.indentAt(node.offset).length) +
    rest.replace(/^\r?\n|^\r/, "");
}

function nest(path: JsonPath, value: unknown): unknown {
  return path.reduceRight(
    (inner, key) => typeof key === "string" ? { [key]: inner } : [inner],
    value,
  );
}

function removal<Key>(key: Key): [Key, undefined] {
  return [key, undefined];
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
