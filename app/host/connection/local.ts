import type { Caller } from "../../../core/access/caller.ts";
import type { Command } from "../../../core/calls/command.ts";
import { Listeners } from "../../../lib/listeners.ts";
import { commandBar } from "../../../core/access/permit.ts";
import { answer, type Reply } from "../../../core/calls/reply.ts";
import type { Host } from "../host.ts";
import type { Parts } from "../services.ts";
import type { Connection, RequestOptions, Tool } from "./connection.ts";

/** The smallest cap among the clients. Commands past it are reached with `run_command`. */
const MAX_TOOLS = 40;

/** A connection inside the host. */
export class LocalConnection implements Connection {
  readonly toolsChanged: Listeners = new Listeners();
  #host: Host;
  #parts: Parts;
  #caller: Caller;
  #unsubscribe: () => void;

  constructor(host: Host, caller: Caller) {
    this.#host = host;
    const parts = this.#parts = host.parts;
    this.#caller = caller;
    caller.cursor = parts.core.games.events.latest;
    let told = this.#listed;
    this.#unsubscribe = parts.core.commands.changed.add(() => {
      const listed = this.#listed;
      if (listed.length === told.length && listed.every((it, i) => it === told[i])) return;
      told = listed;
      this.toolsChanged.tell();
    });
  }

  get game(): string | undefined {
    return this.#caller.game;
  }

  async tools(): Promise<Tool[]> {
    await this.#parts.scripts.ready;
    return this.#listed.map(({ name, title, description, input, readOnly }) => ({
      name,
      title,
      description,
      inputSchema: input.schema,
      annotations: { readOnlyHint: readOnly },
    }));
  }

  async call(name: string, args?: unknown, options?: RequestOptions): Promise<Reply> {
    await this.#parts.scripts.ready;
    if (name.startsWith("dashboard.")) await this.#host.addDashboardCommands();
    return await answer(this.#parts.core, name, args, { ...options, caller: this.#caller });
  }

  close(): void {
    this.#unsubscribe();
    this.#parts.core.calls.leave(this.#caller);
  }

  get #listed(): Command[] {
    return this.#parts.core.commands.all
      .filter((command) => command.listed && !commandBar(this.#caller, command))
      .slice(0, MAX_TOOLS);
  }
}
