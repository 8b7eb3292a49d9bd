import type { Core } from "../core/core.ts";
import type { Game } from "../core/games/game.ts";
import { describeProgress, type Progress } from "../core/orders/order.ts";
import { clip, quote, TagalongError } from "../lib/errors.ts";
import { isFields } from "../lib/json.ts";
import { compact, fit } from "./prompt/compact.ts";
import type { Task } from "./reply.ts";
import type { Deed } from "./wire.ts";

/**
 * - look: changes nothing, and the model needs its result.
 * - note: leaves the body alone, and the model needs to hear only of a failure.
 * - stance: takes over the body and has no end to report, as following and stopping do.
 * - work: takes over the body until it is done.
 */
export type TaskKind = "look" | "note" | "stance" | "work";

const NOTES = new Set(
  ("goal remember forget mark_place set_contingency update_contingency save_command " +
    "send_message").split(" "),
);

export function kindOf({ name }: Task, core: Core, game: Game | undefined): TaskKind {
  const [command, action] = [core.commands.get(name, game), game?.findAction(name)];
  if (NOTES.has(name) || action?.concurrent) return "note";
  if (name === "cancel_orders" || action?.standing) return "stance";
  // A name that means nothing must not break off the work under way.
  return (command ?? action ?? { readOnly: true }).readOnly ? "look" : "work";
}

export function showTask({ name, args }: Task, bytes = 200): string {
  // The model knows it by the name of its tool.
  if (name === "cancel_orders") return "stop";
  const given = JSON.stringify(args);
  return given === "{}" ? compact(name) : `${compact(name)} ${fit(given, bytes)}`;
}

export function toDeed({ task: { name, args }, error }: Outcome): Deed {
  const ending = error && (error.code === "cancelled" ? "ended" : "failed");
  return { name, args: quote(args, 200), ending, note: error && clip(error.message, 300) };
}

export function showResult(value: unknown): string {
  if (value === undefined || value === null) return "done";
  if (typeof value === "string") return `done: ${JSON.stringify(value)}`;
  const shown = isFields(value) && value.image ? { ...value, image: "not shown" } : value;
  return `done: ${compact(shown)}`;
}

export interface Outcome {
  task: Task;
  value?: unknown;
  error?: TagalongError;
}

export interface Performer {
  perform(task: Task, signal: AbortSignal, progress: (it: Progress) => void): Promise<unknown>;
  /** Told as each task ends. */
  report(outcome: Outcome, skipped: Task[]): void;
}

/** The tasks of one reply, run in order until one fails. */
export class Job {
  #left: Task[];
  #progress?: Progress;
  #startedAt = Date.now();
  #cancel = new AbortController();

  constructor(tasks: Task[]) {
    this.#left = [...tasks];
  }

  /** Whether the mind itself ended it, and so needs no telling. */
  get cancelled(): boolean {
    return this.#cancel.signal.aborted;
  }

  get deed(): Deed | undefined {
    const [task] = this.#left;
    return task &&
      { ...toDeed({ task }), note: this.#progress && describeProgress(this.#progress) };
  }

  /** What is running, how far it is, and what follows. */
  describe(bytesPerTask: number): string {
    const [now, ...next] = this.#left.map((task) => showTask(task, bytesPerTask));
    const seconds = `${Math.round((Date.now() - this.#startedAt) / 1000)} s`;
    const reports = this.#progress
      ? `${fit(describeProgress(this.#progress), 200)}; ${seconds}`
      : seconds;
    return fit([`${now} (${reports})`, ...next].join(", then "), bytesPerTask + 300);
  }

  async run({ perform, report }: Performer): Promise<void> {
    const { signal } = this.#cancel;
    while (this.#left.length) {
      const [task, ...rest] = this.#left;
      this.#progress = undefined;
      this.#startedAt = Date.now();
      try {
        const value = await perform(task, signal, (it) => this.#progress = it);
        if (this.cancelled) return;
        report({ task, value }, []);
      } catch (thrown) {
        if (!this.cancelled) report({ task, error: TagalongError.from(thrown) }, rest);
        return;
      }
      this.#left = rest;
    }
  }

  cancel(why: string): void {
    this.#cancel.abort(new TagalongError("cancelled", why));
  }
}
