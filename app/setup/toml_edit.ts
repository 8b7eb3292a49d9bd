/** Changes one table of a TOML file, value by value, so that every comment stays. */
import { isDeepStrictEqual } from "node:util";
import { applyEdits, type Edit } from "jsonc-parser";
import { stringify } from "smol-toml";
import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { type Fields, isFields, readPath } from "../../lib/json.ts";

type Path = (string | number)[];

/** Makes the table at `keys` what it is in `wanted`, which is the whole of the new settings. */
export function setTable(text: string, keys: string[], wanted: Fields): string {
  const { body: [{ body }], comments } = parseTOML(text);
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const tables = body.filter((node) => node.type === "TOMLTable");
  const pairs = body.flatMap((node) =>
    node.type === "TOMLTable"
      ? node.body.map((pair) => ({
        pair,
        path: [...node.resolvedKey, ...getStaticTOMLValue(pair.key)],
      }))
      : { pair: node, path: getStaticTOMLValue(node.key) as Path }
  ).filter(({ path }) => startsWith(path, keys) || startsWith(keys, path));
  const ours = tables.filter(({ resolvedKey }) => startsWith(resolvedKey, keys));
  const entry = readPath(wanted, keys);
  if (!pairs.length && !ours.length) {
    const table = stringify(keys.reduceRight((inner, key) => ({ [key]: inner }), entry));
    const before = text.trim() ? text.trimEnd() + lineEnd + lineEnd : "";
    return before + `${table.trim()}\n`.replaceAll("\n", lineEnd);
  }

  /** Comments inside the node go above what takes its place. */
  function replace({ range: [start, end] }: AST.TOMLNode, content = ""): Edit {
    const inside = comments.filter(({ range }) => range[0] > start && range[1] < end);
    const kept = inside.map(({ range }) => text.slice(...range) + lineEnd).join("");
    const gap = content ? "" : /^[ \t]*(\r?\n)?/.exec(text.slice(end))![0];
    return { offset: start, length: end - start + gap.length, content: kept + content };
  }
  const edits = pairs.flatMap(({ pair, path }) => {
    const value = readPath(wanted, path);
    if (value === undefined) return replace(pair);
    if (isDeepStrictEqual(getStaticTOMLValue(pair.value), structuredClone(value))) return [];
    return replace(pair, `${text.slice(...pair.key.range)} = ${inline(value)}`);
  });
  for (const table of ours) {
    if (readPath(wanted, table.resolvedKey) !== undefined) continue;
    const headerEnd = text.indexOf("]", table.key.range[1]) + 1;
    edits.push(replace({ ...table, range: [table.range[0], headerEnd] }));
  }
  for (const [path, value] of leaves(entry, keys)) {
    if (pairs.some((it) => startsWith(path, it.path))) continue;
    const table = tables.filter(({ resolvedKey }) => startsWith(path, resolvedKey))
      .sort((a, b) => b.resolvedKey.length - a.resolvedKey.length).at(0);
    const key = path.slice(table?.resolvedKey.length).map(bare).join(".");
    const offset = table
      ? table.key.range[1] + /.*\r?\n?/.exec(text.slice(table.key.range[1]))![0].length
      : 0;
    const gap = offset && text[offset - 1] !== "\n" ? lineEnd : "";
    edits.push({ offset, length: 0, content: `${gap}${key} = ${inline(value)}${lineEnd}` });
  }
  // An addition must come before a removal that starts where it does.
  const edited = applyEdits(text, edits.sort((a, b) => a.offset - b.offset || a.length - b.length));
  return entry ? edited : edited.replace(/(\r?\n)\s*$/, "$1");
}

function leaves(value: unknown, path: string[]): [string[], unknown][] {
  if (!isFields(value)) return value === undefined ? [] : [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isFields(value)) return stringify({ a: value }).slice("a = ".length).trim();
  const members = Object.entries(value).map(([key, it]) => `${bare(key)} = ${inline(it)}`);
  return `{ ${members.join(", ")} }`;
}

function bare(key: string): string {
  return /^[\w-]+$/.test(key) ? key : inline(key);
}

function startsWith(path: Path, start: Path): boolean {
  return start.every((key, i) => key === path[i]);
}
