/** Changes to the text of a rule file that leave its comments and layout as they were. */
import { applyEdits, createScanner, modify, type Node, parseTree } from "jsonc-parser";
import type { Fields } from "../lib/json.ts";

/** A rule's text, with the comments above it and those on its last line. */
interface Item {
  above: string;
  rule: string;
  beside: string;
}

/** Sets keys of one rule; undefined takes a key away. */
export function setKeys(text: string, index: number, keys: Fields): string {
  for (const [key, value] of Object.entries(keys)) {
    const root = parseTree(text)!;
    const list = property(root, "rules")!;
    const spelled = property(list.value.children![index], key)?.key ?? key;
    text = change(text, [list.key, index, spelled], value);
  }
  return text;
}

export function addRule(text: string, rule: Fields): string {
  if (!parseTree(text)) text += `${text && lineEnd(text)}{}${lineEnd(text)}`;
  const list = property(parseTree(text)!, "rules");
  if (list?.value.type !== "array") return change(text, [list?.key ?? "rules"], [rule]);
  const indent = `${lineEnd(text)}    `;
  const written = JSON.stringify(rule, null, 2).replaceAll("\n", indent);
  return rearrange(text, (items) => items.push({ above: indent, rule: written, beside: "" }));
}

/** Moves a rule with its comments, or with no place to go, removes both. */
export function moveRule(text: string, from: number, to?: number): string {
  return rearrange(text, (items) => {
    const moved = items.splice(from, 1);
    if (to !== undefined) items.splice(to, 0, ...moved);
  });
}

/** jsonc-parser can take an item out of a list, but takes its neighbour's comment too. */
function rearrange(text: string, arrange: (items: Item[]) => void): string {
  const list = property(parseTree(text)!, "rules")!.value;
  const rules = list.children!;
  const [open, close] = [list.offset + 1, list.offset + list.length - 1];
  const gaps = [open, ...rules.map(({ offset, length }) => offset + length)]
    .map((start, i) => splitGap(text.slice(start, rules[i]?.offset ?? close)));
  const items = rules.map(({ offset, length }, i) => ({
    above: gaps[i].below,
    rule: text.slice(offset, offset + length),
    beside: gaps[i + 1].beside,
  }));
  arrange(items);
  // What follows a line comment must begin a new line.
  const after = (beside: string, next: string): string =>
    beside + (beside.includes("//") && !/^[\r\n]/.test(next) ? lineEnd(text) : "") + next;
  const besides = [gaps[0].beside, ...items.map(({ beside }) => beside)];
  const body = items.map(({ above, rule }, i) =>
    after(besides[i], above) + rule + (i < items.length - 1 ? "," : "")
  );
  const end = after(besides.at(-1)!, gaps.at(-1)!.below);
  return text.slice(0, open) + body.join("") + end + text.slice(close);
}

/** What lies between two rules, less the comma: the rest of the first one's line, and the others. */
function splitGap(gap: string): { beside: string; below: string } {
  const scanner = createScanner(gap);
  const tokens: string[] = [];
  while (scanner.getPosition() < gap.length) {
    scanner.scan();
    tokens.push(gap.slice(scanner.getTokenOffset(), scanner.getPosition()));
  }
  const kept = tokens.filter((token) => token !== ",");
  const lineBreak = Math.max(0, kept.findIndex((token) => /^[\r\n]/.test(token)));
  return { beside: kept.slice(0, lineBreak).join(""), below: kept.slice(lineBreak).join("") };
}

/** Keys are read in any letter case, so they are found in any. */
function property(object: Node, name: string): { key: string; value: Node } | undefined {
  const [key, value] = object.children?.map(({ children }) => children!)
    .find(([key]) => key.value.toLowerCase() === name) ?? [];
  return key && { key: key.value, value };
}

function change(text: string, path: (string | number)[], value: unknown): string {
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: 2, eol: lineEnd(text) };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function lineEnd(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
