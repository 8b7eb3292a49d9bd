/** The language server's answers as results, in which lines and columns count from 1. */
import type { Fields } from "../../../lib/json.ts";
import { resPath } from "./scripts.ts";
import type { Position, Word } from "./words.ts";

type Range = Record<"start" | "end", Position>;

/** The protocol numbers each of these from 1. */
const SEVERITIES = ["Error", "Warning", "Information", "Hint"];
const SYMBOL_KINDS = `File Module Namespace Package Class Method Property Field Constructor Enum
  Interface Function Variable Constant String Number Boolean Array Object Key Null EnumMember Struct
  Event Operator TypeParameter`.split(/\s+/);
const COMPLETION_KINDS = `Text Method Function Constructor Field Variable Class Interface Module
  Property Unit Value Enum Keyword Snippet Color File Reference Folder EnumMember Constant Struct
  Event Operator TypeParameter`.split(/\s+/);

export function toDiagnostic({ range, severity, message, code }: Fields): Fields {
  const { line, character } = (range as Range).start;
  const level = SEVERITIES[Number(severity) - 1];
  return { line: line + 1, character: character + 1, severity: level, message, code };
}

/** `position` counts from 0, to be passed on as it is. Godot's own can lie before the name. */
export function toSymbol(symbol: Fields, words: Word[]): Fields {
  const { name, kind, detail, range, selectionRange = range, children } = symbol;
  const { start, end } = range as Range;
  const { line, character } = (selectionRange as Range).start;
  const named = words.filter((it) => it.text === name && it.line >= line && it.line <= end.line);
  const word = named.find((it) => it.line === line && it.character >= character) ?? named[0];
  return {
    name,
    kind: SYMBOL_KINDS[Number(kind) - 1],
    detail,
    start_line: start.line + 1,
    end_line: end.line + 1,
    ...word && { position: { line: word.line, column: word.character } },
    ...Array.isArray(children) && children.length > 0 &&
      { children: children.map((it) => toSymbol(it, words)) },
  };
}

export function toCompletion({ label, kind, detail }: Fields): Fields {
  return { label, kind: COMPLETION_KINDS[Number(kind) - 1], ...!!detail && { detail } };
}

type Place = { file_path: string; line: number; column: number };

export function toPlace(root: string, { uri, range }: Fields): Place {
  const { line, character } = (range as Range).start;
  return { file_path: resPath(root, String(uri)), line: line + 1, column: character + 1 };
}

/** Null where there is nothing to say. Links to files lose the player's own folders. */
export function toHover(root: string, contents: unknown): string | null {
  const text = [contents ?? []].flat().map((part) => (part as Fields).value ?? part).join("\n");
  return text.replace(/file:\/\/[^\s)]+/g, (uri) => resPath(root, uri)) || null;
}
