import type { Command } from "./command.ts";
import { Listeners } from "../../lib/listeners.ts";

/** Every command by name. Earlier sources keep a name that a later one also wants. */
export class Catalogue {
  readonly changed: Listeners = new Listeners();
  #sources = new Map<string, Command[]>();
  #commands = new Map<string, Command>();

  get all(): Command[] {
    return [...this.#commands.values()];
  }

  get(name: string): Command | undefined {
    return this.#commands.get(name);
  }

  /** Replaces the commands of one source, and returns those refused because the name is taken. */
  replace(source: string, commands: Command[]): Command[] {
    this.#sources.set(source, commands);
    this.#commands = new Map();
    for (const command of [...this.#sources.values()].flat()) {
      if (!this.#commands.has(command.name)) this.#commands.set(command.name, command);
    }
    this.changed.tell();
    return commands.filter((command) => this.#commands.get(command.name) !== command);
  }
}
