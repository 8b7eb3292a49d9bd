import { type Caller, type Choice, NO_RIGHTS } from "../../../core/access/caller.ts";
import { commandBar } from "../../../core/access/permit.ts";
import type { Command } from "../../../core/calls/command.ts";
import { answer, failed, type Reply } from "../../../core/calls/reply.ts";
import { clip, TagalongError } from "../../../lib/errors.ts";
import { Listeners } from "../../../lib/listeners.ts";
import type { Claim } from "../../home/agents.ts";
import type { Services } from "../services.ts";
import type { Connection, RequestOptions, Tool } from "./connection.ts";

/** The smallest cap among the clients. Commands past it are reached with `run_command`. */
const MAX_TOOLS = 40;
/** Clients put a prefix before it, and model APIs then take 64 such characters. */
const TOOL_NAME = /^[\w-]{1,48}$/;
const MAX_DESCRIPTION = 1000;

/** A connection inside the host. */
export class LocalConnection implements Connection {
  readonly toolsChanged: Listeners = new Listeners();
  #services: Services;
  #claim: Claim;
  #caller: Caller;
  /** Set while the config no longer lets this caller in. */
  #shutOut?: unknown;
  #told: Command[];
  #unsubscribe: (() => void)[];

  constructor(services: Services, claim: Claim) {
    const { core } = this.#services = services;
    const caller = this.#caller = services.callerFor(claim);
    this.#claim = claim;
    caller.chosen = claim.chosen;
    caller.client = claim.client;
    caller.cursor = core.games.events.latest;
    core.callers.add(caller);
    if (!claim.isBrief) core.holds.dormant = false;
    this.#told = this.#listed;
    this.#unsubscribe = [
      core.commands.changed.add(() => this.#checkTools()),
      services.configured.add(() => this.#renewRights()),
    ];
  }

  get chosen(): Choice | undefined {
    return this.#caller.chosen;
  }

  introduce(title: string): void {
    const { client } = this.#caller;
    if (client) this.#caller.client = { ...client, title: clip(title, 60) };
  }

  async tools(): Promise<Tool[]> {
    await this.#services.bridge.scripts.ready;
    return this.#listed.map(({ name, title, description, input, readOnly }) => ({
      name,
      title: title.toWellFormed(),
      description: clip(description.trim() || title, MAX_DESCRIPTION).toWellFormed(),
      inputSchema: input.schema,
      annotations: { readOnlyHint: readOnly },
    }));
  }

  async call(name: string, args?: unknown, options?: RequestOptions): Promise<Reply> {
    const caller = this.#caller;
    await this.#services.bridge.scripts.ready;
    if (this.#shutOut) return failed(this.#shutOut);
    caller.lastCallAt = Date.now();
    const reply = await answer(this.#services.core, name, args, { ...options, caller });
    caller.lastCallAt = Date.now();
    return reply;
  }

  close(): void {
    const { calls, callers } = this.#services.core;
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    callers.delete(this.#caller);
    calls.leave(this.#caller);
  }

  get #listed(): Command[] {
    return this.#services.core.commands.all
      .filter((it) => it.listed && TOOL_NAME.test(it.name) && !commandBar(this.#caller, it))
      .slice(0, MAX_TOOLS);
  }

  #checkTools(): void {
    const [before, listed] = [this.#told, this.#listed];
    if (listed.length === before.length && listed.every((it, i) => it === before[i])) return;
    this.#told = listed;
    this.toolsChanged.tell();
  }

  #renewRights(): void {
    try {
      const { name, rights } = this.#services.callerFor(this.#claim);
      if (name !== this.#caller.name) {
        throw new TagalongError("forbidden", `This client is now the agent ${name}. Restart it.`);
      }
      this.#caller.rights = rights;
      this.#shutOut = undefined;
    } catch (error) {
      this.#caller.rights = NO_RIGHTS;
      this.#shutOut = error;
    }
    this.#checkTools();
  }
}
