/** The player's rule files, as they are on disk. */
import { basename, join } from "node:path";
import { TagalongError } from "../lib/errors.ts";
import { readIfPresent } from "../lib/files.ts";
import { JsoncFile } from "../lib/jsonc.ts";
import { decodeText } from "../lib/text.ts";
import type { Review } from "./review.ts";
import { nameAll, Rule } from "./rule.ts";
import { at, RuleError } from "./rule_error.ts";
import { fileReader } from "./schema.ts";

const BOM = "\uFEFF";
const RULE_FILE_NAME = /\.jsonc?$/i;

/** One of the player's files, compiled. Throws a `bad_file` error that names line and column. */
export class RuleFile {
  readonly name: string;
  readonly rules: Rule[];
  #file: JsoncFile;

  constructor(readonly path: string, readonly text: string) {
    this.#file = new JsoncFile(path, text.startsWith(BOM) ? text.slice(1) : text);
    const { game, rules } = this.#file.read(fileReader);
    this.name = basename(path);
    const source = { file: this.name };
    try {
      this.rules = nameAll(game ? rules.map((rule) => ({ game, ...rule })) : rules)
        .map((definition, i) => at(["rules", i], () => new Rule(definition, source)));
    } catch (error) {
      throw error instanceof RuleError ? this.#file.error(error.problem) : error;
    }
  }

  /** What `check` finds in each rule, with its line and column. */
  *errors(check: (rule: Rule) => RuleError | undefined): Generator<TagalongError> {
    for (const [i, rule] of this.rules.entries()) {
      const { path, message } = check(rule)?.problem ?? {};
      if (path) yield this.#file.error({ path: ["rules", i, ...path], message: message! });
    }
  }

  /** The first error in a rule that is new, changed or switched on since an earlier version. */
  errorSince(earlier: RuleFile, review: Review): TagalongError | undefined {
    const wordsOf = (rule: Rule): string => `${rule.fingerprint} ${rule.definition.game}`;
    const known = new Set(earlier.rules.filter((it) => it.enabled || it.isStarter).map(wordsOf));
    const [error] = this.errors((it) => known.has(wordsOf(it)) ? undefined : review.errorIn(it));
    return error;
  }
}

/** The rule files in a folder, by rank. */
export function listRuleFiles(folder: string): string[] {
  return entriesOf(folder).filter((path) => RULE_FILE_NAME.test(path) && !isFolder(path));
}

/** A line for each file that looks like rules but is not read. */
export function unreadRuleFiles(folder: string): string[] {
  return entriesOf(folder).flatMap((path) => {
    // Notepad adds ".txt" to a name, and Windows then hides it.
    if (/\.jsonc?\.txt$/i.test(path)) return `${path} is not read. Take ".txt" off its name.`;
    const nested = !basename(path).startsWith("_") && firstRuleFileBelow(path);
    const advice = `Move it into ${folder}, or to set it aside, begin its folder's name with "_".`;
    return nested ? `${nested} is not read, since it is in a subfolder. ${advice}` : [];
  });
}

/** With its BOM, so that an edit can write it back. */
export function readText(path: string): string {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readIfPresent(path);
  } catch (error) {
    throw new TagalongError("bad_file", (error as Error).message);
  }
  if (!bytes) throw new TagalongError("bad_file", `Cannot read ${path}: it does not exist.`);
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return (hasBom ? BOM : "") + decodeText(bytes, path);
}

/** The depth is bounded, since links can make a circle. */
function firstRuleFileBelow(folder: string, depth = 3): string | undefined {
  if (!depth) return undefined;
  return listRuleFiles(folder)[0] ??
    entriesOf(folder).values().map((it) => firstRuleFileBelow(it, depth - 1)).find(Boolean);
}

/** Editors' hidden copies do not count. */
function entriesOf(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name[0] !== ".")
    .sort((a, b) => a.toLowerCase() < b.toLowerCase() ? -1 : 1)
    .map((name) => join(folder, name));
}

function isFolder(path: string): boolean {
  try {
    return Deno.statSync(path).isDirectory;
  } catch {
    return false;
  }
}
