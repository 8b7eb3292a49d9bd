import { basename, join } from "node:path";
import { TagalongError } from "../lib/errors.ts";
import { JsoncFile } from "../lib/jsonc.ts";
import { existsSync } from "../lib/exists.ts";
import { at, Fault } from "./fault.ts";
import type { Judge } from "./fit.ts";
import { nameAll, Rule } from "./rule.ts";
import { fileReader } from "./schema.ts";

/** One of the player's files, compiled. Throws a `bad_file` error that names line and column. */
export class RuleFile {
  readonly name: string;
  readonly rules: Rule[];
  #file: JsoncFile;

  constructor(readonly path: string, readonly text: string) {
    this.#file = new JsoncFile(path, text);
    const { game, rules } = this.#file.read(fileReader);
    this.name = basename(path);
    const source = { file: this.name };
    try {
      this.rules = nameAll(game ? rules.map((rule) => ({ game, ...rule })) : rules)
        .map((definition, i) => at(["rules", i], () => new Rule(definition, source)));
    } catch (error) {
      throw error instanceof Fault ? this.#file.error(error.problem) : error;
    }
  }

  /** An error for each rule that the judge finds fault with. */
  *errors(judge: Judge): Generator<TagalongError> {
    for (const [i, rule] of this.rules.entries()) {
      const { path, message } = judge(rule)?.problem ?? {};
      if (path) yield this.#file.error({ path: ["rules", i, ...path], message: message! });
    }
  }

  /** Throws if a rule that differs from an earlier version of the file is at fault. */
  checkChanges(earlier: RuleFile, judge: Judge): void {
    const known = new Set(earlier.rules.map(({ id }) => id));
    const [error] = this.errors((rule) => known.has(rule.id) ? undefined : judge(rule));
    if (error) throw error;
  }
}

/** The rule files in a folder, by rank. */
export function listRuleFiles(folder: string): string[] {
  return listFiles(folder, /\.jsonc?$/i);
}

/** Notepad adds ".txt" to a name, and Windows then hides it. */
export function misnamedRuleFiles(folder: string): string[] {
  return listFiles(folder, /\.jsonc?\.txt$/i)
    .map((path) => `${path} is not read. Take ".txt" off its name.`);
}

/** Editors' hidden copies do not count. */
function listFiles(folder: string, ending: RegExp): string[] {
  if (!existsSync(folder)) return [];
  return [...Deno.readDirSync(folder)]
    .filter(({ name, isDirectory }) => !isDirectory && name[0] !== "." && ending.test(name))
    .map(({ name }) => name)
    .sort((a, b) => a.toLowerCase() < b.toLowerCase() ? -1 : 1)
    .map((name) => join(folder, name));
}

export function readText(path: string): string {
  try {
    return new TextDecoder().decode(Deno.readFileSync(path));
  } catch (error) {
    throw new TagalongError("bad_file", `Cannot read ${path}: ${(error as Error).message}`);
  }
}

/** The player's rules. A file that is saved with a fault leaves its earlier rules in force. */
export class PlayerRules {
  problems: string[] = [];
  #files = new Map<string, RuleFile>();

  constructor(readonly folder: string) {}

  get files(): RuleFile[] {
    return [...this.#files.values()];
  }

  load(judge: Judge): void {
    const earlier = this.#files;
    this.problems = [];
    this.#attempt(() => {
      const paths = listRuleFiles(this.folder);
      this.#files = new Map();
      for (const path of paths) this.#loadFile(path, earlier.get(path), judge);
      this.problems.push(...misnamedRuleFiles(this.folder));
    });
  }

  #loadFile(path: string, earlier: RuleFile | undefined, judge: Judge): void {
    if (earlier) this.#files.set(path, earlier);
    this.#attempt(() => {
      const text = readText(path);
      if (text === earlier?.text) return;
      const file = new RuleFile(path, text);
      if (earlier) file.checkChanges(earlier, judge);
      this.#files.set(path, file);
    }, earlier ? " Its earlier rules stay." : "");
  }

  #attempt(work: () => void, consequence = ""): void {
    try {
      work();
    } catch (error) {
      this.problems.push(TagalongError.from(error).message + consequence);
    }
  }
}
