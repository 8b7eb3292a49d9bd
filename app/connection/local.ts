import type { Caller } from "../../core/caller.ts";
import { Listeners } from "../../core/listeners.ts";
import { commandBar } from "../../core/permit.ts";
import { answer, type Reply } from "../../core/reply.ts";
import type { Parts } from "../parts.ts";
import type { Connection, RequestOptions, Tool } from "./connection.ts";

/** The smallest cap among the clients. Commands past it are reached with `run_command`. */
const MAX_TOOLS = 40;

/** A connection inside the host. */
export class LocalConnection implements Connection {
  readonly toolsChanged: Listeners = new Listeners();
  #parts: Parts;
  #caller: Caller;
  #unsubscribe: () => void;

  constructor(parts: Parts, caller: Caller) {
    this.#parts = parts;
    this.#caller = caller;
    caller.cursor = parts.core.games.events.latest;
    this.#unsubscribe = parts.core.commands.changed.add(() => this.toolsChanged.tell());
  }

  get game(): string | undefined {
    return this.#caller.game;
  }

  async tools(): Promise<Tool[]> {
    await this.#parts.scripts.ready;
    return this.#parts.core.commands.all
      .filter((command) => command.listed && !commandBar(this.#caller, command))
      .slice(0, MAX_TOOLS)
      .map(({ name, title, description, input, readOnly }) => ({
        name,
        title,
        description,
        inputSchema: input.schema,
        annotations: { readOnlyHint: readOnly },
      }));
  }

  async call(name: string, args?: unknown, options?: RequestOptions): Promise<Reply> {
    await this.#parts.scripts.ready;
    return await answer(this.#parts.core, name, args, { ...options, caller: this.#caller });
  }

  close(): void {
    this.#unsubscribe();
    this.#parts.core.calls.leave(this.#caller);
  }
}
