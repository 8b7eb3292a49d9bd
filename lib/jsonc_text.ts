import { createScanner, type Node, type ParseError, parseTree } from "jsonc-parser";
import { TagalongError } from "./errors.ts";

export type JsonPath = readonly (string | number)[];

/** A comment that is a heading, such as `// --- Combat ---`, or JSON that was commented out. */
const NOT_A_DESCRIPTION = /[-=#*~_─═]{3}|^\/[/*]\s*([#{}[\]]|".*"\s*:)|^\/\/[^\p{Ll}\p{Lo}]*$/u;

/** Where things are in JSON that a person typed, and how they laid it out. For jsonc_edit.ts. */
export class JsoncText {
  readonly lineEnd: string;
  readonly indentUnit: string;
  #tree?: Node;

  constructor(readonly text: string) {
    const errors: ParseError[] = [];
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    this.#tree = parseTree(text.replace(/^\uFEFF/, " "), errors, options);
    if (errors.length) {
      const line = text.slice(0, errors[0].offset).split(/\r\n?|\n/).length;
      throw new TagalongError("bad_file", `Line ${line} is not valid JSON. Correct it first.`);
    }
    this.lineEnd = text.match(/\r\n?|\n/)?.[0] ?? "\n";
    this.indentUnit = text.match(/^[ \t]+(?=["{[])/m)?.[0] ?? "  ";
  }

  /** The deepest value on a path, and the part of the path that does not exist. */
  find(path: JsonPath, { anyCase = false }): { node?: Node; rest: JsonPath } {
    let node = this.#tree;
    for (const [i, key] of path.entries()) {
      const child = node && childOf(node, key, anyCase);
      if (!child) return { node, rest: path.slice(i) };
      node = child;
    }
    return { node, rest: [] };
  }

  /** A value in this file's style. With no `indent` it is on one line. */
  format(value: unknown, indent?: string): string {
    if (indent !== undefined) {
      return JSON.stringify(value, null, this.indentUnit).replaceAll("\n", this.lineEnd + indent);
    }
    return JSON.stringify(value, null, 1).replace(/(?<=\[)\n *|\n *(?=\])/g, "").replace(
      /\n */g,
      " ",
    );
  }

  /** Whether a list or object is written on one line. Anything else follows what it is in. */
  isOneLine(node: Node): boolean {
    if (/[\r\n]/.test(this.#textOf(node))) return false;
    const parent = node.parent?.type === "property" ? node.parent.parent : node.parent;
    return Boolean(node.children?.length) || (parent !== undefined && this.isOneLine(parent));
  }

  indentAt(offset: number): string {
    return this.#lineUpTo(offset).match(/^[ \t]*/)![0];
  }

  beginsLine(offset: number): boolean {
    return /^[ \t]*$/.test(this.#lineUpTo(offset));
  }

  /** Whether nothing but a comma and comments share its lines. */
  hasOwnLines({ offset, length }: Node): boolean {
    return this.beginsLine(offset) &&
      this.restOfLine(offset + length).every((token) => /^[\s,/]/.test(token));
  }

  restOfLine(offset: number): string[] {
    const tokens: string[] = [];
    for (const token of this.#tokens(offset)) {
      if (/^[\r\n]/.test(token.text)) break;
      tokens.push(token.text);
    }
    return tokens;
  }

  commaAfter({ offset, length }: Node): number | undefined {
    const next = this.#tokens(offset + length).find(({ text }) => !/^[\s/]/.test(text));
    return next?.text === "," ? next.offset : undefined;
  }

  commentsIn({ offset, length }: Node): string[] {
    return this.#tokens(offset, offset + length).map(({ text }) => text)
      .filter((text) => text.startsWith("/")).toArray();
  }

  /** Where the comments begin that are right above an item of a list, and describe it. */
  startOfDescription(item: Node): number {
    const previous = item.parent!.children!.findLast(({ offset }) => offset < item.offset);
    const from = previous ? previous.offset + previous.length : item.parent!.offset + 1;
    let start = item.offset;
    for (const { text, offset } of [...this.#tokens(from, item.offset)].reverse()) {
      if (/^\s/.test(text)) continue;
      const adjoins = /^[ \t]*(\r\n?|\n)[ \t]*$/.test(this.text.slice(offset + text.length, start));
      if (text === "," || !adjoins || !this.beginsLine(offset) || NOT_A_DESCRIPTION.test(text)) {
        break;
      }
      start = offset;
    }
    return start;
  }

  #textOf({ offset, length }: Node): string {
    return this.text.slice(offset, offset + length);
  }

  #lineUpTo(offset: number): string {
    const before = this.text.slice(0, offset);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    return line.slice(line.lastIndexOf("\r") + 1);
  }

  *#tokens(start: number, end = this.text.length): Generator<{ text: string; offset: number }> {
    const scanner = createScanner(this.text);
    scanner.setPosition(start);
    while (scanner.getPosition() < end) {
      scanner.scan();
      const offset = scanner.getTokenOffset();
      yield { text: this.text.slice(offset, scanner.getPosition()), offset };
    }
  }
}

/** Of a key that is given twice, the last counts, as it does for whoever reads the file. */
function childOf(node: Node, key: string | number, anyCase: boolean): Node | undefined {
  if (typeof key === "number") return node.type === "array" ? node.children![key] : undefined;
  if (node.type !== "object") return undefined;
  const pairs = node.children!.map(({ children }) => children!);
  const pair = pairs.findLast(([{ value }]) => value === key) ??
    pairs.findLast(([{ value }]) => anyCase && value.toLowerCase() === key.toLowerCase());
  return pair?.[1];
}
