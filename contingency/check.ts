import { Caller } from "../core/access/caller.ts";
import { STATE_NAMES } from "../core/companion.ts";
import type { Core } from "../core/core.ts";
import { TagalongError } from "../lib/errors.ts";
import { RuleFile } from "./files.ts";
import { Review } from "./review.ts";
import { ruleError } from "./rule_error.ts";

const MAX_LISTED = 50;

export interface Checked {
  rules: number;
  /** Each names its line and column. */
  problems: string[];
  /** What looks like a mistake, but may be meant. */
  warnings: string[];
  /** The names and actions that only a game can vouch for, in rules whose game is not connected. */
  unchecked: string[];
}

/** Checks the text of a rule file against the commands, and the games that are connected. */
export function checkFile(core: Core, path: string, text: string): Checked {
  let file: RuleFile;
  try {
    file = new RuleFile(path, text);
  } catch (error) {
    return { rules: 0, problems: [TagalongError.from(error).message], warnings: [], unchecked: [] };
  }
  const player = Caller.player();
  const review = new Review(core, () => player);
  const errors = file.errors((rule) => review.excuses(rule) ? undefined : review.errorIn(rule));
  const warnings = file.errors((rule) => {
    const text = review.warningsOn(rule).join(" ");
    return text ? ruleError(text) : undefined;
  });
  const unchecked = file.rules
    .filter((rule) => !review.gamesOf(rule).length)
    .flatMap(({ names, steps }) => [
      ...names.filter((name) => !STATE_NAMES.includes(name.replace(/^max_/, ""))),
      ...steps.map(({ action }) => action).filter((action) => !core.commands.get(action)),
    ]);
  return {
    rules: file.rules.length,
    problems: messagesOf(errors),
    warnings: messagesOf(warnings),
    unchecked: [...new Set(unchecked)].slice(0, MAX_LISTED),
  };
}

function messagesOf(errors: IteratorObject<Error>): string[] {
  return errors.take(MAX_LISTED).map(({ message }) => message).toArray();
}
