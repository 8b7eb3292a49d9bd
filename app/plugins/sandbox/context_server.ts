import { z } from "zod";
import type { Context } from "../../../core/api.ts";
import type { Call } from "../../../core/calls/command.ts";
import { createContext } from "../../../core/calls/context.ts";
import type { Core } from "../../../core/core.ts";
import { clip, quote, TagalongError } from "../../../lib/errors.ts";
import { SANDBOX_LIMITS } from "./limits.ts";

const NAME = z.string().max(1000);
const FIELDS = z.record(z.string(), z.unknown()).nullish().transform((it) => it ?? undefined);
const STATE_OPTIONS = z.strictObject({
  names: z.array(NAME).max(200).optional(),
  changed: z.boolean().optional(),
  remember: z.boolean().optional(),
}).nullish();
const PROGRESS = z.object({
  fraction: z.number().optional(),
  message: z.string().transform((it) => clip(it, 500)).optional(),
});

interface Plan {
  name: string;
  args?: unknown;
  run(context: Context): Promise<unknown>;
}

/** What sandboxed code does through its context during one call, checked, counted and traced. */
export class ContextServer {
  #core: Core;
  #call: Call;
  #open = new Map<AbortController, string>();
  #count = 0;
  #closed = false;

  constructor(core: Core, call: Call) {
    this.#core = core;
    this.#call = { ...call, sandboxed: true };
  }

  serve = (method: string, [first, second]: unknown[]): unknown => {
    if (this.#closed) throw new TagalongError("cancelled", "The call has ended.");
    const call = this.#call;
    if (method === "log") return call.log?.(String(first));
    if (method === "progress") return call.progress?.(PROGRESS.parse(first));
    if (method !== "assert") return this.#take(plan(method, first, second));
    return createContext(this.#core, call).assert(first, clip(String(second), 500));
  };

  /** Cancels the steps that nothing waits for any more, and returns their names. */
  close(): string[] {
    this.#closed = true;
    const why = new TagalongError("cancelled", "the command that asked has ended");
    for (const step of this.#open.keys()) step.abort(why);
    return [...new Set(this.#open.values())];
  }

  async #take({ name, args, run }: Plan): Promise<unknown> {
    const { steps, atOnce } = SANDBOX_LIMITS;
    if (++this.#count > steps) {
      throw new TagalongError("limit", `One call may take ${steps} steps.`);
    }
    if (this.#open.size >= atOnce) {
      throw new TagalongError("limit", `One call may have ${atOnce} steps open at once.`);
    }
    this.#call.signal.throwIfAborted();
    // A signal of its own, since a standing order has ended as a step yet must outlive the call.
    const own = new AbortController();
    const signal = AbortSignal.any([this.#call.signal, own.signal]);
    const start = performance.now();
    const trace = (outcome: { result?: unknown; error?: string }): void =>
      this.#call.trace?.({ kind: "step", name, args, ...outcome, ms: performance.now() - start });
    this.#open.set(own, name);
    try {
      const result = await run(createContext(this.#core, { ...this.#call, signal }));
      trace({ result });
      return result;
    } catch (thrown) {
      trace({ error: TagalongError.from(thrown).message });
      throw thrown;
    } finally {
      this.#open.delete(own);
    }
  }
}

function plan(method: string, first: unknown, second: unknown): Plan {
  function checked<T>(type: z.ZodType<T>, value: unknown): T {
    const { data, error } = type.safeParse(value);
    if (!error) return data;
    const cause = `${method} cannot take ${quote(value)}: ${error.issues[0].message}.`;
    throw new TagalongError("bad_arguments", cause);
  }
  if (method === "state") {
    const args = checked(STATE_OPTIONS, first) ?? undefined;
    return { name: method, args, run: ({ game }) => game.state(args) };
  }
  const name = checked(NAME, first);
  const args = checked(FIELDS, second);
  switch (method) {
    case "order":
      return { name, args, run: ({ game }) => game.order(name, args) };
    case "call":
      return { name, args, run: ({ call }) => call(name, args) };
    case "can":
      return { name: method, args: name, run: ({ game }) => game.can(name) };
    case "waitFor":
      return { name: method, args: name, run: ({ waitFor }) => waitFor(name, args) };
    default:
      throw new TagalongError("bad_arguments", `The context has no ${quote(method)}.`);
  }
}
