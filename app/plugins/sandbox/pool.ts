import type { Call } from "../../../core/calls/command.ts";
import type { Core } from "../../../core/core.ts";
import { TagalongError } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";
import type { Fault } from "./fault.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import { type Permissions, Sandbox } from "./sandbox.ts";
import { Steps } from "./steps.ts";

/** Code to run in a sandbox. */
export interface Program {
  /** Programs with one key are the same, and share a process. Without one, each call is alone. */
  key?: string;
  entry: string;
  read(path: string): string | undefined;
  permissions?: Permissions;
  /** Hears of a crash between calls, which no caller does. */
  crashed?(fault: Fault): void;
}

interface Member {
  sandbox: Sandbox;
  key?: string;
  /** Whose calls it runs, since code can carry what it learns from one call into the next. */
  serves?: string;
  rehearsed?: Promise<unknown>;
  loaded?: Promise<unknown>;
  calls: number;
  idle?: ReturnType<typeof setTimeout>;
}

const SPARE_AFTER_MS = 5;

/** The sandboxes that run calls: started on first use, and ended when idle. */
export class Pool {
  #core: Core;
  #rehearsal: Program;
  /** The least recently used comes first. */
  #members = new Set<Member>();
  #closed = false;

  /** A spare runs `rehearsal` while it waits, so that the runtime has compiled what a script needs. */
  constructor(core: Core, rehearsal: Program) {
    this.#rehearsal = rehearsal;
    this.#core = core;
  }

  async run(program: Program, args: Fields, call: Call, seconds: number): Promise<unknown> {
    const member = this.#memberFor(program, call);
    const { sandbox } = member;
    const steps = new Steps(this.#core, call);
    member.calls++;
    clearTimeout(member.idle);
    try {
      await (member.loaded ??= this.#load(member, program));
      call.signal.throwIfAborted();
      const result = await sandbox.run(args, steps.serve, { seconds, signal: call.signal });
      for (const name of steps.close()) call.log?.(`Nothing awaited ${name}, so it was cancelled.`);
      return result;
    } finally {
      steps.close();
      member.calls--;
      this.#rest(member);
      // Later, so that the reply does not wait behind a starting process.
      if (program.key === undefined) setTimeout(() => this.#prepareSpare(), SPARE_AFTER_MS);
    }
  }

  /** Ends the processes of every other program, once their calls have. */
  keepOnly(keys: Set<string>): void {
    for (const member of this.#members) {
      if (member.key === undefined || keys.has(member.key)) continue;
      member.key = undefined;
      if (!member.calls) this.#rest(member);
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

  #memberFor({ key, permissions }: Program, { caller }: Call): Member {
    const serves = JSON.stringify([caller.agent, caller.rights]);
    const fits = (it: Member): boolean =>
      key === undefined ? !it.loaded : it.key === key && it.serves === serves;
    const member = this.#live.find(fits) ?? this.#start(permissions);
    const { atOnce } = SANDBOX_LIMITS;
    if (member.calls >= atOnce) {
      throw new TagalongError("limit", `One plugin may run ${atOnce} calls at once.`);
    }
    this.#members.delete(member);
    this.#members.add(Object.assign(member, { key, serves }));
    return member;
  }

  async #load({ sandbox, rehearsed }: Member, { entry, read, crashed }: Program): Promise<void> {
    await rehearsed;
    try {
      await sandbox.load(entry, read);
    } catch (error) {
      sandbox.kill();
      throw error;
    }
    sandbox.exited.then((fault) => fault && crashed?.(fault));
  }

  #start(permissions?: Permissions): Member {
    const { processes } = SANDBOX_LIMITS;
    if (this.#closed) throw new TagalongError("cancelled", "Tagalong is shutting down.");
    if (this.#live.length >= processes) {
      const idle = this.#live.find(({ calls }) => !calls);
      if (!idle) throw new TagalongError("limit", `${processes} plugins and scripts are running.`);
      idle.sandbox.kill();
    }
    const member: Member = { sandbox: new Sandbox(permissions), calls: 0 };
    this.#members.add(member);
    member.sandbox.exited.then(() => {
      clearTimeout(member.idle);
      this.#members.delete(member);
    });
    return member;
  }

  /** One script is usually followed by another, which then need not wait for a process. */
  #prepareSpare(): void {
    const live = this.#live;
    const wanted = live.length < SANDBOX_LIMITS.processes && live.every(({ loaded }) => loaded);
    if (!wanted || this.#closed) return;
    const spare = this.#start();
    const { entry, read } = this.#rehearsal;
    spare.rehearsed = spare.sandbox.load(entry, read)
      .then(() => spare.sandbox.run({ args: {} }, () => ({}), { seconds: 5 }))
      .catch(() => {});
    this.#rest(spare);
  }

  #rest(member: Member): void {
    const { sandbox, calls, key, loaded } = member;
    if (calls || sandbox.retired) return;
    if (loaded && key === undefined) return sandbox.retire();
    member.idle = setTimeout(() => sandbox.retire(), SANDBOX_LIMITS.idleSeconds * 1000);
  }
}
