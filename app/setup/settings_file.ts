import { isDeepStrictEqual } from "node:util";
import { parse, type ParseError } from "jsonc-parser";
import * as toml from "smol-toml";
import { mergePatch, removePath } from "../../core/games/state.ts";
import { readIfPresent } from "../../lib/files.ts";
import { type Fields, isFields, readPath } from "../../lib/json.ts";
import { setValue } from "../../lib/jsonc_edit.ts";
import { decodeText } from "../../lib/text.ts";
import { setTable } from "./toml_edit.ts";

/** Another program's settings, in JSON or TOML. A missing file is an empty one. */
export class SettingsFile {
  readonly settings: Fields;
  #text: string;
  #isToml: boolean;

  /** Throws if the file cannot be read as settings. */
  constructor(path: string) {
    this.#isToml = path.endsWith(".toml");
    // This drops a byte order mark, with which some clients would refuse the file.
    this.#text = decodeText(readIfPresent(path), "it");
    this.settings = this.#parse(this.#text);
  }

  /** Its text with `entry` at `keys`, or with nothing there. Throws if anything else would change. */
  withEntry(keys: string[], entry?: Fields): string {
    const section = keys.slice(0, -1);
    if (!isFields(readPath(this.settings, section) ?? {})) {
      throw new Error(`its "${section.join(".")}" is not in the form that the app expects.`);
    }
    const others = removePath(this.settings, keys);
    const nested = keys.reduceRight((inner, key) => ({ [key]: inner }), entry);
    const wanted = entry ? mergePatch(others, nested!) : others;
    const text = this.#isToml
      ? setTable(this.#text, keys, wanted)
      : setValue(this.#text, keys, entry);
    // A TOML section that holds nothing is no longer there.
    const [written, expected] = [this.#parse(text), wanted].map((it) =>
      Object.keys(readPath(it, section) ?? {}).length ? it : removePath(it, section)
    );
    if (isSame(written, expected)) return text;
    throw new Error("it is laid out in a way that cannot be edited safely.");
  }

  #parse(text: string): Fields {
    return this.#isToml ? parseToml(text) : parseJsonc(text);
  }
}

/** Whatever the prototypes, which differ between the parsers. */
export function isSame(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}

function parseJsonc(text: string): Fields {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors.length) throw mistakeAt(text.slice(0, errors[0].offset).split("\n").length);
  if (!isFields(value)) throw new Error("it does not hold a JSON object.");
  return value;
}

function parseToml(text: string): Fields {
  try {
    return toml.parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw mistakeAt((error as toml.TomlError).line);
  }
}

function mistakeAt(line: number): Error {
  return new Error(`it has a mistake at line ${line}.`);
}
