import type { Caller } from "../core/access/caller.ts";
import type { Command } from "../core/calls/command.ts";
import type { Core } from "../core/core.ts";
import { didYouMean, quote, TagalongError } from "../lib/errors.ts";
import type { Game } from "../core/games/game.ts";
import { type Fields, isFields, readPath } from "../lib/json.ts";
import type { Action, InGameRule } from "../core/games/link.ts";
import { actionBar, commandBar } from "../core/access/permit.ts";
import { type Reader, schemaReader } from "../lib/validate.ts";
import { at, errorOf, type RuleError, ruleError } from "./rule_error.ts";
import { Vocabulary } from "./language/inspect.ts";
import type { Mention } from "./language/mentions.ts";
import { IF_MEANT, slipFor } from "./language/shared_names.ts";
import { Template } from "./language/template.ts";
import { ACTIONS_NEEDED, RELAYS } from "./passed_on.ts";
import type { Rule } from "./rule.ts";
import { seesGameWords } from "../core/access/fog.ts";

/** The shared actions whose `item` must be one of the game's items. */
const TAKE_AN_ITEM = ["use_item", "drop_item", "pick_up_item"];

/** Checks rules against what one game declares and what their author may do there. */
export class RuleChecker {
  #core: Core;
  #author: Caller;
  #game?: Game;
  #vocabulary: Vocabulary;
  #readers = new Map<Action, Reader<Fields>>();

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
        throw ruleError('whoever set it lacks the permission "rules".');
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
    const command = this.#core.commands.get(name);
    const action = this.#game?.findAction(name);
    const bar = command
      ? commandBar(this.#author, command)
      : action && actionBar(this.#author, action);
    if (bar) throw ruleError(`whoever set it may not run ${name}: ${bar}.`, "action");
    if (action?.dangerous && parameters.holes.length) {
      throw ruleError(`${name} runs code, so it takes no {{values}} from the game.`, "parameters");
    }
    if (command) this.#checkCommand(command, parameters, rule);
    else if (action) checkParameters(this.#readerOf(action), parameters);
    else if (this.#checksNames(rule)) this.#refuseAction(name, rule);
    const item = itemIn(name, parameters);
    const refusal = item && this.#vocabulary.known.refusalOf(item);
    if (refusal) throw ruleError(`${refusal.cause}.${refusal.advice}`, "parameters", "item");
  }

  #checkCommand({ name, input }: Command, parameters: Template, rule: Rule): void {
    const args = checkParameters(input, parameters);
    if (RELAYS.has(name)) return this.#checkRelayed(name, parameters, rule);
    const [game, needed] = [this.#game, ACTIONS_NEEDED.get(name)];
    if (!game || !needed) return;
    if (!needed.some((it) => game.findAction(it))) {
      throw ruleError(`${game.name} cannot do ${name}. list_commands shows what it can.`, "action");
    }
    const action = game.findAction(name);
    if (action && !parameters.holes.length) {
      checkParameters(this.#readerOf(action), { source: args, holes: [] });
    }
  }

  #checkRelayed(relay: string, { source }: Template, rule: Rule): void {
    const [nameKey, argsKey] = RELAYS.get(relay)!;
    const given = new Map(Object.entries(source!).map(([key, it]) => [key.toLowerCase(), it]));
    const name = String(given.get(nameKey) ?? "{{");
    if (name.includes("{{")) {
      throw ruleError(
        `write out the ${nameKey}: a game's words never choose what runs.`,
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

  #readerOf(action: Action): Reader<Fields> {
    if (!this.#readers.has(action)) this.#readers.set(action, schemaReader(action.schema));
    return this.#readers.get(action)!;
  }

  #refuseAction(name: string, rule: Rule): void {
    const known = [...this.#core.commands.all, ...this.#game?.actions ?? []].map((it) => it.name)
      .filter((it) => this.#author.seesCommand(it));
    if (!this.#game && !slipFor(name, known)) return;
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
  return typeof name === "string" && !name.includes("{{") ? { kind: "item", name } : undefined;
}

/** Returns them converted. What a `{{value}}` will hold is checked when the rule fires. */
function checkParameters(
  reader: Reader<Fields>,
  { source, holes }: Pick<Template, "source" | "holes">,
): Fields {
  const open = new Set(holes.map(({ path }) => path.join()));
  const { value, problems } = reader.read(source);
  const problem = problems
    .find(({ path, message }) => !open.has(path.join()) || message.startsWith("unknown key"));
  if (!problem) return value;
  const { path, message } = problem;
  const isMissing = path.length > 0 && readPath(source, path.map(String)) === undefined &&
    reader.schema.required?.includes(String(path[0]));
  throw ruleError(
    isMissing ? "fill this in: the action needs it." : message,
    "parameters",
    ...path,
  );
}
