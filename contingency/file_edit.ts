import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { getNodeValue } from "jsonc-parser";
import { TagalongError } from "../lib/errors.ts";
import { existsSync } from "../lib/exists.ts";
import type { Fields } from "../lib/json.ts";
import { moveItem, setValue } from "../lib/jsonc_edit.ts";
import { JsoncText } from "../lib/jsonc_text.ts";
import { readText, RuleFile } from "./files.ts";
import type { Rules } from "./mod.ts";
import type { Rule } from "./rule.ts";

const ANY_CASE = { anyCase: true };

/**
 * One edit of a rule file. While the file has a typo, what is on disk and what is in force are two
 * texts. The edit is made in both, so that it takes effect now and nothing typed is lost.
 */
export class FileEdit {
  #rules: Rules;
  #good: RuleFile;
  #onDisk: string;

  constructor(rules: Rules, readonly name: string) {
    const path = join(rules.options.folder, name);
    this.#rules = rules;
    this.#onDisk = existsSync(path) ? readText(path) : "";
    this.#good = rules.files.files.find((it) => it.name === name) ??
      new RuleFile(path, this.#onDisk);
  }

  add(definition: Fields, place = Infinity): Rule {
    const file = this.#save((text) => {
      const last = writtenRules(text).length;
      return move(setValue(text, ["rules", last], definition, ANY_CASE), last, place);
    });
    return file.rules[place] ?? file.rules.at(-1);
  }

  /** Sets keys of a rule; undefined takes a key away. */
  change(rule: Rule, keys: Fields, place?: number): Rule {
    const file = this.#save((text) => {
      const index = this.#indexIn(text, rule);
      for (const [key, value] of Object.entries(keys)) {
        text = setValue(text, ["rules", index, key], value, ANY_CASE);
      }
      return place === undefined ? text : move(text, index, place);
    });
    return file.rules[place ?? this.#good.rules.indexOf(rule)] ?? file.rules.at(-1);
  }

  /** Returns the function that puts the rule back. */
  remove(rule: Rule): () => Rule {
    const index = this.#good.rules.indexOf(rule);
    const without = (text: string): string =>
      setValue(text, ["rules", this.#indexIn(text, rule)], undefined, ANY_CASE);
    const { text: left } = this.#save(without);
    return () => {
      const edit = new FileEdit(this.#rules, this.name);
      const untouched = edit.#onDisk === left && this.#onDisk === this.#good.text;
      if (untouched) return edit.#save(() => this.#onDisk, this.#good).rules[index];
      return edit.add(writtenRules(this.#good.text)[index], index);
    };
  }

  #save(edit: (text: string) => string, checked = this.#good): RuleFile {
    const { path, text } = this.#good;
    const file = new RuleFile(path, edit(text));
    const error = file.errorSince(checked, this.#rules.review());
    if (error) throw error;
    const onDisk = this.#onDisk === text ? file.text : this.#editFaulty(edit);
    this.#rules.options.save(path, onDisk);
    this.#rules.files.accept(file);
    this.#rules.reload();
    this.#rules.files.save();
    return file;
  }

  #editFaulty(edit: (text: string) => string): string {
    try {
      return edit(this.#onDisk);
    } catch (error) {
      const problem = this.#rules.files.problemIn(this.name) ?? TagalongError.from(error).message;
      const message = `Nothing was changed. First correct this in a text editor: ${problem}`;
      throw new TagalongError("bad_file", message);
    }
  }

  #indexIn(text: string, rule: Rule): number {
    const index = this.#good.rules.indexOf(rule);
    if (text === this.#good.text) return index;
    const [good, written] = [writtenRules(this.#good.text)[index], writtenRules(text)];
    const found = written.find((it) => isDeepStrictEqual(it, good)) ??
      written.find((it) => it?.name === rule.name);
    if (!found) throw new Error(`${this.name} no longer has that rule.`);
    return written.indexOf(found);
  }
}

/** The rules in a text as they were typed, typos included. */
function writtenRules(text: string): Fields[] {
  const { node, rest } = new JsoncText(text).find(["rules"], ANY_CASE);
  return node?.type === "array" && !rest.length ? getNodeValue(node) : [];
}

function move(text: string, from: number, to: number): string {
  return moveItem(text, ["rules"], from, Math.min(to, writtenRules(text).length - 1), ANY_CASE);
}
