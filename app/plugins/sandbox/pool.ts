import type { Caller } from "../../../core/access/caller.ts";
import type { Call } from "../../../core/calls/command.ts";
import type { Core } from "../../../core/core.ts";
import { TagalongError } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";
import { ContextServer } from "./context_server.ts";
import type { SandboxError } from "./error.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import type { Description } from "./messages.ts";
import { type Permissions, Sandbox } from "./sandbox.ts";
import { checkShare } from "./shares.ts";

/** A plugin or a script, as a sandbox runs it. */
export interface Code {
  /** Calls of code with the same key share a process. Without a key, each call gets a new one. */
  key?: string;
  entry: string;
  read(path: string): string | undefined;
  permissions?: Permissions;
  /** Hears what the code declares in each new process. It throws to refuse the waiting calls. */
  onLoad?(description: Description): void;
  /** Hears of a crash between calls, which no caller does. */
  onCrash?(error: SandboxError): void;
}

interface Member {
  sandbox: Sandbox;
  key?: string;
  /** Whose calls it runs, since code can carry what it learns from one call into the next. */
  serves: string;
  loaded: Promise<void>;
  /** The caller of each running call. */
  callers: Caller[];
  idle?: ReturnType<typeof setTimeout>;
}

/** The sandboxes that run calls: started on first use, and ended when idle. */
export class Pool {
  #core: Core;
  /** The least recently used comes first. */
  #members = new Set<Member>();
  #closed = false;

  constructor(core: Core) {
    this.#core = core;
  }

  async run(code: Code, args: Fields, call: Call, seconds: number): Promise<unknown> {
    const { caller, signal } = call;
    const member = this.#memberFor(code, caller);
    const context = new ContextServer(this.#core, call);
    member.callers.push(caller);
    clearTimeout(member.idle);
    try {
      await member.loaded;
      signal.throwIfAborted();
      const result = await member.sandbox.run(args, context.serve, { seconds, signal });
      for (const name of context.close()) {
        call.log?.(`Nothing awaited ${name}, so it was cancelled.`);
      }
      return result;
    } finally {
      context.close();
      member.callers.splice(member.callers.indexOf(caller), 1);
      this.#endWhenIdle(member);
    }
  }

  /** Ends the processes of all other code, once their calls have ended. */
  keepOnly(keys: Set<string>): void {
    for (const member of this.#members) {
      if (member.key === undefined || keys.has(member.key)) continue;
      member.key = undefined;
      this.#endWhenIdle(member);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const { sandbox } of this.#members) sandbox.kill();
    await Promise.all([...this.#members].map(({ sandbox }) => sandbox.exited));
  }

  get #live(): Member[] {
    return [...this.#members].filter(({ sandbox }) => !sandbox.retired);
  }

  #memberFor(code: Code, caller: Caller): Member {
    const serves = JSON.stringify([caller.agent, caller.rights]);
    const live = this.#live;
    const known = code.key && live.find((it) => it.key === code.key && it.serves === serves);
    const others = live.filter((it) => it !== known).map(({ callers }) => callers);
    checkShare(caller, known ? known.callers : [], others);
    const member = known || this.#start(code, serves);
    this.#members.delete(member);
    this.#members.add(member);
    return member;
  }

  #start(code: Code, serves: string): Member {
    if (this.#closed) throw new TagalongError("cancelled", "Tagalong is shutting down.");
    if (this.#live.length >= SANDBOX_LIMITS.processes) {
      this.#live.find(({ callers }) => !callers.length)?.sandbox.kill();
    }
    const sandbox = new Sandbox(code.permissions);
    const loaded = load(sandbox, code);
    const member: Member = { sandbox, key: code.key, serves, loaded, callers: [] };
    sandbox.exited.then(() => {
      clearTimeout(member.idle);
      this.#members.delete(member);
    });
    return member;
  }

  #endWhenIdle(member: Member): void {
    const { sandbox, callers, key } = member;
    if (callers.length || sandbox.retired) return;
    if (key === undefined) return sandbox.retire();
    member.idle = setTimeout(() => sandbox.retire(), SANDBOX_LIMITS.idleSeconds * 1000);
  }
}

async function load(sandbox: Sandbox, { entry, read, onLoad, onCrash }: Code): Promise<void> {
  try {
    const description = await sandbox.load(entry, read);
    onLoad?.(description);
  } catch (error) {
    sandbox.kill();
    throw error;
  }
  sandbox.exited.then((error) => error && onCrash?.(error));
}
