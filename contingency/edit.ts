/** The player's edits of any rule, wherever it is kept. A faulty edit changes nothing. */
import { isDeepStrictEqual } from "node:util";
import type { Caller } from "../core/access/caller.ts";
import { quote, TagalongError } from "../lib/errors.ts";
import type { Fields } from "../lib/json.ts";
import { FileEdit } from "./file_edit.ts";
import type { Rules } from "./mod.ts";
import { nameAll, Rule } from "./rule.ts";
import { readOrThrow, ruleError } from "./rule_error.ts";
import { type Definition, ruleReader } from "./schema.ts";

export interface Edit {
  /** Without it, a rule is added to `file`. */
  id?: string;
  file: string;
  /** Finds the rule if it has changed since `id` was read. */
  was?: { name: string; file?: string };
  /** Keys to change; null takes one away. */
  set?: Fields;
  /** Its new place among the rules of its file or agent, from 0. */
  place?: number;
  remove?: boolean;
  /** Takes back the removal of the rule that had this id. */
  restore?: string;
}

export interface Edited {
  id?: string;
  name?: string;
  removed?: true;
  /** The edit that brings a removed rule back. */
  undo?: { restore: string };
  /** What is still wrong elsewhere in the file. */
  warning?: string;
}

const MAX_UNDOS = 20;

/** How to bring back each rule that was removed lately, by its id. */
const undos = new WeakMap<Rules, Map<string, () => Rule>>();

export function editRule(rules: Rules, caller: Caller, edit: Edit): Edited {
  if (!undos.has(rules)) undos.set(rules, new Map());
  const removed = undos.get(rules)!;
  // A text editor may have saved a moment ago.
  rules.reload();
  if (edit.restore !== undefined) {
    const rule = removed.get(edit.restore)?.();
    if (!rule) throw new TagalongError("bad_arguments", "That can no longer be undone.");
    removed.delete(edit.restore);
    return resultOf(rules, rule);
  }
  const rule = find(rules, edit);
  const source = rule?.source ?? { file: edit.was?.file ?? edit.file };
  const { file } = source;
  refuseTakenName(rules.all.filter((it) => isDeepStrictEqual(it.source, source)), rule, edit);
  if (!rule) return resultOf(rules, add(rules, file!, edit));
  if (!edit.remove) {
    const edited = file
      ? new FileEdit(rules, file).change(rule, changedKeys(rule, edit), edit.place)
      : changeStored(rules, caller, rule, edit);
    return resultOf(rules, edited);
  }
  const undo = file ? new FileEdit(rules, file).remove(rule) : removeStored(rules, caller, rule);
  removed.set(rule.id, undo);
  if (removed.size > MAX_UNDOS) removed.delete(removed.keys().next().value!);
  return { removed: true, undo: { restore: rule.id }, ...warningOn(rules, rule) };
}

/** Undefined if the edit is to add a rule. */
function find({ all }: Rules, { id, was, set }: Edit): Rule | undefined {
  if (id === undefined) return undefined;
  const rule = all.find((it) => it.id === id) ??
    all.find(({ name, source }) => name === was?.name && source.file === was.file);
  if (rule || (was && set?.condition)) return rule;
  const advice = "Look at the rules again, then repeat the edit.";
  throw new TagalongError("bad_arguments", `That rule has been changed or removed. ${advice}`);
}

/** A name must differ from those of its peers for the same game. */
function refuseTakenName(peers: Rule[], rule: Rule | undefined, { set }: Edit): void {
  const { name, game } = { ...rule?.definition, ...set };
  const isTaken = peers.some((it) =>
    it !== rule && it.name === name && it.definition.game === (game ?? undefined)
  );
  if (isTaken) throw new TagalongError("bad_arguments", "You already have a rule with this name.");
}

function add(rules: Rules, file: string, { set = {}, place }: Edit): Rule {
  if (!/^[^./\\:][^/\\:]*\.jsonc?$/i.test(file)) {
    throw ruleError(`${quote(file)} is not a name such as "mine.jsonc".`, "file");
  }
  return new FileEdit(rules, file).add(readOrThrow(ruleReader, set), place);
}

function changeStored(rules: Rules, caller: Caller, rule: Rule, edit: Edit): Rule {
  const own = rules.stored.of(rule.source.agent);
  const others = own.filter((it) => it !== rule);
  const peers = others.filter(({ source }) => isDeepStrictEqual(source, rule.source));
  const named = nameAll([...peers.map(({ definition }) => definition), changed(rule, edit)]);
  const definition = named.at(-1)!;
  const sameGame = definition.game === rule.definition.game;
  const edited = new Rule(
    definition,
    sameGame ? rule.source : { ...rule.source, world: undefined },
  );
  const error = edited.id !== rule.id && rules.review().errorIn(edited);
  if (error) throw error;
  const place = edit.place ?? own.indexOf(rule);
  rules.replace(rule.source.agent, others.toSpliced(place, 0, edited), caller);
  return edited;
}

function removeStored(rules: Rules, caller: Caller, rule: Rule): () => Rule {
  const { agent } = rule.source;
  const others = (): Rule[] => rules.stored.of(agent).filter(({ id }) => id !== rule.id);
  const place = rules.stored.of(agent).indexOf(rule);
  rules.replace(agent, others(), caller);
  return () => {
    rules.replace(agent, others().toSpliced(place, 0, rule), caller);
    return rule;
  };
}

function changed({ definition }: Rule, { set }: Edit): Definition {
  return readOrThrow(ruleReader, { ...definition, ...set });
}

/** The keys that an edit really changes. One that it takes away is undefined. */
function changedKeys(rule: Rule, edit: Edit): Fields {
  const [before, after]: Fields[] = [rule.definition, changed(rule, edit)];
  const keys = Object.keys({ ...before, ...after })
    .filter((key) => !isDeepStrictEqual(before[key], after[key]));
  return Object.fromEntries(keys.map((key) => [key, after[key]]));
}

function resultOf(rules: Rules, rule: Rule): Edited {
  return { id: rule.id, name: rule.name, ...warningOn(rules, rule) };
}

function warningOn({ files }: Rules, { source: { file } }: Rule): Edited {
  const warning = file && files.problemIn(file);
  return warning ? { warning } : {};
}
