import type { Caller } from "../core/access/caller.ts";
import { seesGameWords } from "../core/access/fog.ts";
import { actionBar, commandBar } from "../core/access/permit.ts";
import type { Command } from "../core/calls/command.ts";
import type { Core } from "../core/core.ts";
import type { Game } from "../core/games/game.ts";
import type { InGameRule } from "../core/games/link.ts";
import { convert, type Problem } from "../lib/convert.ts";
import { didYouMean, quote, TagalongError } from "../lib/errors.ts";
import { type Fields, isFields } from "../lib/json.ts";
import type { Reader } from "../lib/validate.ts";
import { Vocabulary } from "./language/inspect.ts";
import type { Mention } from "./language/mentions.ts";
import { Template } from "./language/template.ts";
import { IF_MEANT, typoOf } from "./language/typos.ts";
import type { Rule } from "./rule.ts";
import { at, errorOf, type RuleError, ruleError } from "./rule_error.ts";

/** The shared actions whose `item` must be one of the game's items. */
const TAKE_AN_ITEM = ["use_item", "drop_item", "pick_up_item"];

/** Checks rules against what one game declares and what their author may do there. */
export class RuleChecker {
  #core: Core;
  #author: Caller;
  #game?: Game;
  #vocabulary: Vocabulary;

  /** With no game it checks what it can: commands, and typos of the shared names. */
  constructor(core: Core, author: Caller, game?: Game) {
    this.#core = core;
    this.#author = author;
    this.#game = game;
    this.#vocabulary = new Vocabulary(author, game);
  }

  /** Why the rule could never do what it says, if so. */
  errorIn(rule: Rule): RuleError | undefined {
    return errorOf(() => {
      if (!this.#author.may("rules")) {
        throw ruleError(
          'whoever set it is gone from config.jsonc, or lacks the permission "rules". ' +
            "The player can delete it on the dashboard's Rules page.",
        );
      }
      if (rule.definition.in_game) return this.#checkInGame(rule);
      for (const { path, expression } of this.#checksNames(rule) ? rule.expressions : []) {
        at(path, () => this.#vocabulary.check(expression));
      }
      for (const { path, action, parameters } of rule.steps) {
        at(path, () => this.#checkStep(action, parameters, rule));
      }
    });
  }

  /** What looks like a mistake, but may be meant. */
  warningsOn({ expressions, steps, definition }: Rule): string[] {
    if (definition.in_game) return [];
    const { known } = this.#vocabulary;
    const items = steps.flatMap(({ action, parameters }) => itemIn(action, parameters) ?? []);
    return [
      ...new Set([
        ...expressions.flatMap(({ expression }) => this.#vocabulary.warningsOn(expression)),
        ...items.flatMap((item) => known.warningOn(item) ?? []),
      ]),
    ];
  }

  /** A rule that names an absent game may use names that only look like typos. */
  #checksNames(rule: Rule): boolean {
    return this.#game !== undefined || rule.definition.game === undefined;
  }

  #checkStep(name: string, parameters: Template, rule: Rule): void {
    const command = this.#core.commands.get(name, this.#game);
    const action = this.#game?.findAction(name);
    const bar = command
      ? commandBar(this.#author, command)
      : action && actionBar(this.#author, action);
    if (bar) throw ruleError(`whoever set it may not run ${name}: ${bar}.`, "action");
    if (action?.dangerous && parameters.holes.length) {
      throw ruleError(`${name} runs code, so it takes no {{values}} from the game.`, "parameters");
    }
    if (command) this.#checkCommand(command, parameters, rule);
    else if (action) checkParameters(this.#game!.readerOf(action), parameters);
    else if (this.#checksNames(rule)) this.#refuseAction(name, rule);
    const item = itemIn(name, parameters);
    const refusal = item && this.#vocabulary.known.refusalOf(item);
    if (refusal) throw ruleError(`${refusal.cause}.${refusal.advice}`, "parameters", "item");
  }

  #checkCommand(command: Command, parameters: Template, rule: Rule): void {
    const args = checkParameters(command.input, parameters);
    if (command.relays) return this.#checkRelayed(command.relays, parameters, rule);
    const action = command.passesOn && this.#game?.findAction(command.name);
    if (action && !parameters.holes.length) {
      checkParameters(this.#game!.readerOf(action), { source: args, holes: [] });
    }
  }

  #checkRelayed(keys: Required<Command>["relays"], { source }: Template, rule: Rule): void {
    const { name: nameKey, arguments: argsKey } = keys;
    const given = new Map(Object.entries(source!).map(([key, it]) => [key.toLowerCase(), it]));
    const name = String(given.get(nameKey) ?? "{{");
    if (name.includes("{{")) {
      throw ruleError(
        `write out the ${nameKey}: text from a game may not choose what runs.`,
        "parameters",
      );
    }
    const args = new Template(given.get(argsKey) ?? {});
    if (this.#game && (given.get("game") ?? this.#game.name) !== this.#game.name) {
      if (!args.holes.length) return;
      throw ruleError("what runs in another game takes no {{values}} from this one.", "parameters");
    }
    const { path, message } = errorOf(() => this.#checkStep(name, args, rule))?.problem ?? {};
    if (!path) return;
    throw ruleError(
      message!,
      "parameters",
      path[0] === "action" ? nameKey : argsKey,
      ...path.slice(1),
    );
  }

  #refuseAction(name: string, rule: Rule): void {
    if (this.#game && this.#core.commands.get(name)) {
      const problem = `${this.#game.name} cannot do ${name}. list_commands shows what it can.`;
      throw ruleError(problem, "action");
    }
    const known = [...this.#core.commands.offeredIn(this.#game), ...this.#game?.actions ?? []].map((
      it,
    ) => it.name)
      .filter((it) => this.#author.seesCommand(it));
    if (!this.#game && !typoOf(name, known)) return;
    const advice = this.#game && !errorOf(() => this.#checkInGame(rule))
      ? ' The mod\'s own runner has it: add "in_game": true to run the rule there.'
      : didYouMean(name, known) || " list_commands shows them all.";
    const doubt = this.#game ? "" : IF_MEANT;
    throw ruleError(`no command or action is named ${quote(name)}.${advice}${doubt}`, "action");
  }

  /** The mod's runner asks nobody's permission, so everything is asked here. */
  #checkInGame(rule: Rule): void {
    const author = this.#author;
    if (!seesGameWords(author) || !author.may("act") || !author.seesCommand(rule.action)) {
      throw ruleError(
        `whoever sets it must see all state and be allowed ${rule.action}.`,
        "in_game",
      );
    }
    if (rule.steps[0].parameters.holes.length) {
      throw ruleError("the mod's own runner fills in no {{values}}.", "parameters");
    }
    if (!this.#game) return;
    const runner = this.#game.link.inGameRules;
    if (!runner) throw ruleError(`${this.#game.name} has no rule runner of its own.`, "in_game");
    try {
      runner.check(toInGame(rule));
    } catch (error) {
      throw ruleError(TagalongError.from(error).message);
    }
  }
}

export function toInGame({ condition, steps: [{ action, parameters }] }: Rule): InGameRule {
  return { condition: condition.text, action, parameters: parameters.source as Fields };
}

/** The item that a step names, if it is written out. */
function itemIn(action: string, { source }: Template): Mention | undefined {
  if (!TAKE_AN_ITEM.includes(action) || !isFields(source)) return undefined;
  const [, name] = Object.entries(source).find(([key]) => key.toLowerCase() === "item") ?? [];
  // A value is filled in later, and a mod's list of items leaves out its groups.
  return typeof name === "string" && !/\{\{|^group:/.test(name)
    ? { kind: "item", name }
    : undefined;
}

/** Returns them converted. What a `{{value}}` will hold is checked when the rule fires. */
function checkParameters(
  reader: Reader<Fields>,
  { source, holes }: Pick<Template, "source" | "holes">,
): Fields {
  const { value, problems } = reader.read(source);
  // Conversion finds unknown keys, which are wrong whatever their value will be.
  const badKeys: Problem[] = [];
  if (holes.length) convert(reader.schema, source, badKeys);
  const isIn = (list: Pick<Problem, "path">[], { path }: Problem): boolean =>
    list.some((it) => it.path.join().toLowerCase() === path.join().toLowerCase());
  const problem = problems.find((it) => !isIn(holes, it) || isIn(badKeys, it));
  if (problem) throw ruleError(problem.message, "parameters", ...problem.path);
  return value;
}
