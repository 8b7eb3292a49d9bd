import { Listeners } from "../../lib/listeners.ts";
import type { Game } from "../games/game.ts";
import type { Command } from "./command.ts";

/** Where commands come from. Where two want one name, the earlier origin has it. */
const ORIGINS = ["built in", "plugins", "pinned", "games"];

/** Every command by name. A name means what the game in use means by it. */
export class Catalogue {
  readonly changed: Listeners = new Listeners();
  #origins = new Map<string, Command[]>(ORIGINS.map((origin) => [origin, []]));
  #byName = new Map<string, Command[]>();

  get all(): Command[] {
    return this.offeredIn();
  }

  /** Those that can work in a game. With no game, all of them. */
  offeredIn(game?: Game): Command[] {
    return [...this.#byName.keys()].flatMap((name) => this.get(name, game) ?? []);
  }

  get(name: string, game?: Game): Command | undefined {
    return this.#byName.get(name)?.find((command) => !game || !lackedBy(game, command).length);
  }

  /** Replaces the commands of one origin, and returns those refused because the name is taken. */
  replace(origin: string, commands: Command[]): Command[] {
    this.#origins.set(origin, commands);
    this.#byName = new Map();
    for (const [from, offered] of this.#origins) {
      for (const command of offered) {
        // Games may share a name, since each command is offered only in its own.
        const rivals = this.#byName.getOrInsert(command.name, []);
        if (!rivals.length || from === "games") rivals.push(command);
      }
    }
    this.changed.tell();
    return commands.filter((command) => !this.#byName.get(command.name)!.includes(command));
  }
}

/** The actions that a command requires and a game does not have. */
export function lackedBy(game: Game, { requires = [] }: Command): string[] {
  return requires.map((choices) => [choices].flat())
    .filter((choices) => !choices.some((action) => game.findAction(action)))
    .map((choices) => choices.at(-1)!);
}
