import { Caller } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import { TagalongError } from "../lib/errors.ts";
import { RuleFile } from "./files.ts";
import { judgeIn } from "./fit.ts";
import { STATE_NAMES } from "./language/shared_names.ts";

const MAX_LISTED = 50;

export interface Checked {
  rules: number;
  /** Each names its line and column. */
  problems: string[];
  /** The names and actions that only a game can vouch for, in rules whose game is not connected. */
  unchecked: string[];
}

/** Checks the text of a rule file against the commands, and the games that are connected. */
export function checkFile(core: Core, path: string, text: string): Checked {
  let file: RuleFile;
  try {
    file = new RuleFile(path, text);
  } catch (error) {
    return { rules: 0, problems: [TagalongError.from(error).message], unchecked: [] };
  }
  const player = Caller.player();
  const errors = file.errors(judgeIn(core, () => player)).take(MAX_LISTED);
  const unchecked = file.rules
    .filter((rule) => !core.games.all.some(({ name }) => rule.isFor(name)))
    .flatMap(({ names, steps }) => [
      ...names.filter((name) => !STATE_NAMES.includes(name.replace(/^max_/, ""))),
      ...steps.map(({ action }) => action).filter((action) => !core.commands.get(action)),
    ]);
  return {
    rules: file.rules.length,
    problems: errors.map(({ message }) => message).toArray(),
    unchecked: [...new Set(unchecked)].slice(0, MAX_LISTED),
  };
}
