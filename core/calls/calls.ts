import { onAbort, whyAborted } from "../../lib/async.ts";
import type { Caller } from "../access/caller.ts";
import type { Call } from "./command.ts";
import type { Progress } from "../orders/order.ts";
import type { Dispatcher } from "./context.ts";
import { Cancellation } from "../orders/cancellation.ts";
import { ProgressTrail } from "./progress.ts";

export type CallOptions = Omit<Call, "signal"> & { signal?: AbortSignal };

/** A command that a caller started, with everything it calls in turn. */
export interface RunningCall {
  id: string;
  name: string;
  caller: Caller;
  /** The game that it named, if any. */
  game?: string;
  /** How far it has come. */
  readonly progress?: Progress;
  signal: AbortSignal;
  result: Promise<unknown>;
  cancel(why: string, by?: Caller): void;
  /** Lets it outlive the request that started it, and keeps its result for `wait_for`. */
  detach(): void;
}

const KEPT_RESULTS = 64;

/** The calls in progress, and those that a caller was told to wait for. */
export class Calls {
  #core: Dispatcher;
  #running = new Set<RunningCall>();
  #detached = new Map<string, RunningCall>();
  #count = 0;

  constructor(core: Dispatcher) {
    this.#core = core;
  }

  get running(): RunningCall[] {
    return [...this.#running];
  }

  start(name: string, args: unknown, options: CallOptions): RunningCall {
    const controller = new AbortController();
    const { signal } = controller;
    const cancel = (why: string, by?: Caller): void => controller.abort(new Cancellation(why, by));
    const unlink = onAbort(options.signal, () => cancel(whyAborted(options.signal!)));
    const trail = new ProgressTrail();
    function progress(report: Progress, depth = 0): void {
      trail.add(report, depth);
      options.progress?.(trail.whole!);
    }
    const call: RunningCall = {
      id: `c${++this.#count}-${Date.now().toString(36).slice(-4)}`,
      name,
      caller: options.caller,
      game: options.game,
      get progress(): Progress | undefined {
        return trail.whole;
      },
      signal,
      result: this.#core.dispatch(name, args, { ...options, signal, progress }).finally(() => {
        unlink();
        this.#running.delete(call);
      }),
      cancel,
      detach: () => {
        unlink();
        this.#detached.set(call.id, call);
        const [oldest] = this.#detached.keys();
        if (this.#detached.size > KEPT_RESULTS) this.#detached.delete(oldest);
      },
    };
    this.#running.add(call);
    return call;
  }

  /** A detached call, for the agent that started it. */
  find(caller: Caller, id: string): RunningCall | undefined {
    const call = this.#detached.get(id);
    return call?.caller.agent === caller.agent ? call : undefined;
  }

  /** A connection has closed: its waiting orders are withdrawn and its leases end. */
  leave(caller: Caller, why = "its caller left"): void {
    caller.left = true;
    for (const call of this.#running) if (call.caller === caller) call.cancel(why);
    for (const { lease } of this.#core.games.all) if (lease.holder === caller) lease.end();
  }
}
