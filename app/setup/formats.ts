/** Reads other programs' settings, and changes one entry while the rest stays as it was typed. */
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  parse,
  type ParseError,
  parseTree,
} from "jsonc-parser";
import * as toml from "smol-toml";
import { type Fields, isFields } from "../../lib/json.ts";

export interface Format {
  /** Throws if the text is not settings. */
  read(text: string): Fields;
  /** Sets the entry at `keys`, or with no `entry` removes it. */
  write(text: string, keys: string[], entry?: Fields): string;
}

export function formatOf(path: string): Format {
  return path.endsWith(".toml") ? TOML : JSONC;
}

const JSONC: Format = {
  read(text): Fields {
    const errors: ParseError[] = [];
    const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
    if (errors.length) {
      throw new Error(
        `line ${text.slice(0, errors[0].offset).split("\n").length} is not valid JSON`,
      );
    }
    if (!isFields(value)) throw new Error("it does not hold a JSON object");
    return value;
  },
  write(text, keys, entry): string {
    if (!entry) return removeProperty(text, keys);
    const indent = text.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
    // First among its neighbours, so that no comment is parted from the line that it follows.
    return applyEdits(
      text,
      modify(text, keys, entry, { formattingOptions, getInsertionIndex: () => 0 }),
    );
  },
};

/** The library's own removal takes the neighbouring comments with it. */
function removeProperty(text: string, keys: string[]): string {
  const property = findNodeAtLocation(parseTree(text)!, keys)!.parent!;
  const siblings = property.parent!.children!;
  const commaAfter = (node = property): number => {
    const scanner = createScanner(text, true);
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : -1;
  };
  const comma = commaAfter() >= 0 ? commaAfter() : commaAfter(siblings.at(-2));
  const start = text.slice(0, property.offset).trimEnd().length;
  const keepsLine = /\/\/[^\n]*$/.test(text.slice(0, start));
  const offset = keepsLine ? property.offset : start;
  return applyEdits(text, [
    { offset, length: property.offset + property.length - offset, content: "" },
    ...comma < 0 ? [] : [{ offset: comma, length: 1, content: "" }],
  ]);
}

const TOML: Format = {
  read: (text) => toml.parse(text, { integersAsBigInt: "asNeeded" }),
  write(text, [section, name], entry): string {
    const ours = new RegExp(`^\\s*\\[\\s*${section}\\s*\\.\\s*["']?${name}["']?\\s*[\\].]`);
    const newline = text.includes("\r\n") ? "\r\n" : "\n";
    let inside = false;
    const kept = text.split(/\r?\n/).filter((line) => {
      if (/^\s*\[/.test(line)) inside = ours.test(line);
      return !inside || /^\s*#/.test(line);
    });
    const table = entry ? toml.stringify({ [section]: { [name]: entry } }) : "";
    const parts = [kept.join("\n").trimEnd(), table.trimEnd()].filter(Boolean);
    return `${parts.join("\n\n")}\n`.replaceAll("\n", newline);
  },
};
