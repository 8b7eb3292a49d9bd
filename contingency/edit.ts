/** The player's edits of any rule, wherever it is kept. A faulty edit changes nothing. */
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { quote, TagalongError } from "../lib/errors.ts";
import type { Fields } from "../lib/json.ts";
import { existsSync } from "../lib/exists.ts";
import { fault, readOrFault } from "./fault.ts";
import { addRule, moveRule, setKeys } from "./file_text.ts";
import { readText, RuleFile } from "./files.ts";
import type { Rules } from "./mod.ts";
import { nameAll, Rule } from "./rule.ts";
import { type Definition, ruleReader } from "./schema.ts";

export interface Edit {
  /** Keys to change; null takes one away. */
  set?: Fields;
  /** Its new place among the rules of its source, from 0. */
  place?: number;
  remove?: boolean;
}

/** Returns the rule as it now is, if it still is. */
export function editRule(rules: Rules, id: string, edit: Edit): Rule | undefined {
  const rule = rules.all.find((it) => it.id === id);
  if (!rule) throw changedMeanwhile();
  const { file } = rule.source;
  return file ? editInFile(rules, file, rule, edit) : editStored(rules, rule, edit);
}

/** Adds a rule to one of the player's files, which need not exist yet. */
export function addToFile(rules: Rules, name: string, { set = {}, place }: Edit): Rule {
  if (!/^[^./\\:][^/\\:]*\.jsonc?$/i.test(name)) {
    throw fault(`${quote(name)} is not a name such as "mine.jsonc".`, "file");
  }
  const file = openFile(rules, name);
  const last = file.rules.length;
  const index = Math.min(place ?? last, last);
  const added = addRule(file.text, readOrFault(ruleReader, set));
  return saveFile(rules, file, index === last ? added : moveRule(added, last, index)).rules[index];
}

function editInFile(rules: Rules, name: string, rule: Rule, edit: Edit): Rule | undefined {
  const file = openFile(rules, name);
  const from = file.rules.findIndex(({ id }) => id === rule.id);
  if (from < 0) throw changedMeanwhile();
  if (edit.remove) return void saveFile(rules, file, moveRule(file.text, from));
  const before: Fields = rule.definition;
  const after: Fields = changed(rule, edit);
  const keys = Object.keys({ ...before, ...after })
    .filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const text = setKeys(file.text, from, Object.fromEntries(keys.map((key) => [key, after[key]])));
  const to = Math.min(edit.place ?? from, file.rules.length - 1);
  return saveFile(rules, file, to === from ? text : moveRule(text, from, to)).rules[to];
}

function editStored(rules: Rules, rule: Rule, edit: Edit): Rule | undefined {
  const own = rules.stored.of(rule.source.agent);
  const next = own.filter((it) => it !== rule);
  let edited: Rule | undefined;
  if (!edit.remove) {
    const named = nameAll([...next.map(({ definition }) => definition), changed(rule, edit)]);
    edited = new Rule(named.at(-1)!, rule.source);
    const misfit = edited.id !== rule.id && rules.judge()(edited);
    if (misfit) throw misfit;
    next.splice(edit.place ?? own.indexOf(rule), 0, edited);
  }
  rules.replace(rule.source.agent, next);
  return edited;
}

function changed({ definition }: Rule, { set }: Edit): Definition {
  return readOrFault(ruleReader, { ...definition, ...set });
}

/** Read afresh, so that nothing typed into the file meanwhile is lost. */
function openFile({ options }: Rules, name: string): RuleFile {
  const path = join(options.folder, name);
  return new RuleFile(path, existsSync(path) ? readText(path) : "");
}

function saveFile(rules: Rules, earlier: RuleFile, text: string): RuleFile {
  const { path } = earlier;
  const file = new RuleFile(path, text);
  file.checkChanges(earlier, rules.judge());
  rules.options.save(existsSync(path) ? Deno.realPathSync(path) : path, text);
  rules.reload();
  return file;
}

function changedMeanwhile(): TagalongError {
  const advice = "Look at the rules again, then repeat the edit.";
  return new TagalongError("bad_arguments", `That rule has been changed or removed. ${advice}`);
}
