import type { Caller } from "../core/access/caller.ts";
import type { Command } from "../core/calls/command.ts";
import type { Core } from "../core/core.ts";
import { didYouMean, quote, TagalongError } from "../lib/errors.ts";
import type { Game } from "../core/games/game.ts";
import type { Fields } from "../lib/json.ts";
import type { Action, InGameRule } from "../core/games/link.ts";
import { actionBar, commandBar } from "../core/access/permit.ts";
import { type Reader, schemaReader } from "../lib/validate.ts";
import { at, type Fault, fault, faultOf } from "./fault.ts";
import { Vocabulary } from "./language/inspect.ts";
import { IF_MEANT, slipFor } from "./language/shared_names.ts";
import { Template } from "./language/template.ts";
import { ACTIONS_NEEDED, RELAYS } from "./passed_on.ts";
import type { Rule } from "./rule.ts";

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
      for (const { path, expression } of this.#judgesNames(rule) ? rule.expressions : []) {
        at(path, () => this.#vocabulary.check(expression));
      }
      for (const { path, action, parameters } of rule.steps) {
        at(path, () => this.#checkStep(action, parameters, rule));
      }
    });
  }

  /** A rule that names an absent game may use names that only look like slips. */
  #judgesNames(rule: Rule): boolean {
    return this.#game !== undefined || rule.definition.game === undefined;
  }

  #checkStep(name: string, parameters: Template, rule: Rule): void {
    const command = this.#core.commands.get(name);
    const action = this.#game?.findAction(name);
    const bar = command
      ? commandBar(this.#setter, command)
      : action && actionBar(this.#setter, action);
    if (bar) throw fault(`its setter may not run ${name}: ${bar}.`, "action");
    if (action?.dangerous && parameters.holes.length) {
      throw fault(`${name} runs code, so it takes no {{values}} from the game.`, "parameters");
    }
    if (command) this.#checkCommand(command, parameters, rule);
    else if (action) checkParameters(this.#readerOf(action), parameters);
    else if (this.#judgesNames(rule)) this.#refuseAction(name, rule);
  }

  #checkCommand({ name, input }: Command, parameters: Template, rule: Rule): void {
    const args = checkParameters(input, parameters);
    if (RELAYS.has(name)) return this.#checkRelayed(name, parameters, rule);
    const [game, needed] = [this.#game, ACTIONS_NEEDED.get(name)];
    if (!game || !needed) return;
    if (!needed.some((it) => game.findAction(it))) {
      throw fault(`${game.name} cannot do ${name}. list_commands shows what it can.`, "action");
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
      throw fault(`write out the ${nameKey}: a game's words never choose what runs.`, "parameters");
    }
    const args = new Template(given.get(argsKey) ?? {});
    if (this.#game && (given.get("game") ?? this.#game.name) !== this.#game.name) {
      if (!args.holes.length) return;
      throw fault("what runs in another game takes no {{values}} from this one.", "parameters");
    }
    const { path, message } = faultOf(() => this.#checkStep(name, args, rule))?.problem ?? {};
    if (!path) return;
    throw fault(message!, "parameters", path[0] === "action" ? nameKey : argsKey, ...path.slice(1));
  }

  #readerOf(action: Action): Reader<Fields> {
    if (!this.#readers.has(action)) this.#readers.set(action, schemaReader(action.schema));
    return this.#readers.get(action)!;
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

/** Returns them converted. What a `{{value}}` will hold is checked when the rule fires. */
function checkParameters(
  reader: Reader<Fields>,
  { source, holes }: Pick<Template, "source" | "holes">,
): Fields {
  const open = new Set(holes.map(({ path }) => path.join()));
  const { value, problems } = reader.read(source);
  const problem = problems
    .find(({ path, message }) => !open.has(path.join()) || message.startsWith("unknown key"));
  if (problem) throw fault(problem.message, "parameters", ...problem.path);
  return value;
}
