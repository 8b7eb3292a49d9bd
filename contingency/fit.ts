import type { Caller } from "../core/caller.ts";
import type { Core } from "../core/core.ts";
import { didYouMean, quote, TagalongError } from "../core/errors.ts";
import type { Game } from "../core/game.ts";
import type { Fields } from "../core/json.ts";
import type { Action, InGameRule } from "../core/link.ts";
import { actionBar, commandBar } from "../core/permit.ts";
import { type Reader, schemaReader } from "../core/validate.ts";
import { at, type Fault, fault, faultOf } from "./fault.ts";
import { Vocabulary } from "./language/inspect.ts";
import { IF_MEANT, slipFor } from "./language/shared_names.ts";
import type { Template } from "./language/template.ts";
import type { Rule, Step } from "./rule.ts";

/** Why a rule cannot run, if so. */
export type Judge = (rule: Rule) => Fault | undefined;

/** Finds fault with a rule only if it is on, and fits none of the connected games it is for. */
export function judgeIn(core: Core, setterOf: (rule: Rule) => Caller): Judge {
  const fits = new Map<string, Fit>();
  return (rule) => {
    if (!rule.enabled) return undefined;
    const setter = setterOf(rule);
    const games = core.games.visibleTo(setter).filter(({ name }) => rule.isFor(name));
    const faults = (games.length ? games : [undefined]).map((game) => {
      const key = `${setter.label} in ${game?.name}`;
      if (!fits.has(key)) fits.set(key, new Fit(core, setter, game));
      return fits.get(key)!.faultIn(rule);
    });
    return faults.every(Boolean) ? faults[0] : undefined;
  };
}

/** Checks rules against what one game declares and what their setter may do there. */
export class Fit {
  #core: Core;
  #setter: Caller;
  #game?: Game;
  #vocabulary: Vocabulary;
  #readers = new Map<Action, Reader<Fields>>();

  /** With no game it checks what it can: commands, and slips for the shared names. */
  constructor(core: Core, setter: Caller, game?: Game) {
    this.#core = core;
    this.#setter = setter;
    this.#game = game;
    this.#vocabulary = new Vocabulary(setter, game);
  }

  /** Why the rule could never do what it says, if so. */
  faultIn(rule: Rule): Fault | undefined {
    return faultOf(() => {
      if (!this.#setter.may("rules")) throw fault('its setter lacks the permission "rules".');
      if (rule.definition.in_game) return this.#checkInGame(rule);
      // A rule that names its game may use names that only look like slips.
      const judgesNames = this.#game !== undefined || rule.definition.game === undefined;
      for (const { path, expression } of judgesNames ? rule.expressions : []) {
        at(path, () => this.#vocabulary.check(expression));
      }
      for (const step of rule.steps) at(step.path, () => this.#checkStep(step, rule, judgesNames));
    });
  }

  #checkStep({ action: name, parameters }: Step, rule: Rule, judgesNames: boolean): void {
    const command = this.#core.commands.get(name);
    const action = this.#game?.findAction(name);
    const bar = command
      ? commandBar(this.#setter, command)
      : action && actionBar(this.#setter, action);
    if (bar) throw fault(`its setter may not run ${name}: ${bar}.`, "action");
    if (action?.dangerous && parameters.holes.length) {
      throw fault(`${name} runs code, so it takes no {{values}} from the game.`, "parameters");
    }
    if (command) return checkParameters(command.input, parameters);
    if (!action) return judgesNames ? this.#refuseAction(name, rule) : undefined;
    if (!this.#readers.has(action)) this.#readers.set(action, schemaReader(action.schema));
    checkParameters(this.#readers.get(action)!, parameters);
  }

  #refuseAction(name: string, rule: Rule): void {
    const known = [...this.#core.commands.all, ...this.#game?.actions ?? []].map((it) => it.name)
      .filter((it) => this.#setter.seesCommand(it));
    if (!this.#game && !slipFor(name, known)) return;
    const advice = this.#game && !faultOf(() => this.#checkInGame(rule))
      ? ' The mod\'s own runner has it: add "in_game": true to run the rule there.'
      : didYouMean(name, known) || " list_commands shows them all.";
    const doubt = this.#game ? "" : IF_MEANT;
    throw fault(`no command or action is named ${quote(name)}.${advice}${doubt}`, "action");
  }

  /** The mod's runner asks nobody's permission, so everything is asked here. */
  #checkInGame(rule: Rule): void {
    const setter = this.#setter;
    if (!setter.seesAll || !setter.may("act") || !setter.seesCommand(rule.action)) {
      throw fault(`its setter must see all state and be allowed ${rule.action}.`, "in_game");
    }
    if (rule.steps[0].parameters.holes.length) {
      throw fault("the mod's own runner fills in no {{values}}.", "parameters");
    }
    if (!this.#game) return;
    const runner = this.#game.link.inGameRules;
    if (!runner) throw fault(`${this.#game.name} has no rule runner of its own.`, "in_game");
    try {
      runner.check(toInGame(rule));
    } catch (error) {
      throw fault(TagalongError.from(error).message);
    }
  }
}

export function toInGame({ condition, steps: [{ action, parameters }] }: Rule): InGameRule {
  return { condition: condition.text, action, parameters: parameters.source as Fields };
}

/** What a `{{value}}` will hold is checked when the rule fires. */
function checkParameters(reader: Reader<Fields>, { source, holes }: Template): void {
  const open = new Set(holes.map(({ path }) => path.join()));
  const problem = reader.read(source).problems
    .find(({ path, message }) => !open.has(path.join()) || message.startsWith("unknown key"));
  if (problem) throw fault(problem.message, "parameters", ...problem.path);
}
