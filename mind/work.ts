import { z } from "zod";
import type { Memory } from "../commands/memory/memory.ts";
import type { Core } from "../core/core.ts";
import { cancellerOf } from "../core/orders/cancellation.ts";
import { quote, TagalongError } from "../lib/errors.ts";
import { readArguments, zodReader } from "../lib/validate.ts";
import type { Body } from "./body.ts";
import type { Conversation, KeptLine } from "./conversation.ts";
import { Job, kindOf, type Outcome, showResult, showTask, type TaskKind, toDeed } from "./job.ts";
import { LoopGuard } from "./loop_guard.ts";
import { abilities, explainAbility } from "./prompt/abilities.ts";
import { fit } from "./prompt/compact.ts";
import type { Task } from "./reply.ts";
import type { Deed } from "./wire.ts";

const GOAL = zodReader(z.object({
  status: z.enum(["open", "paused", "done", "given_up"]).default("open"),
  text: z.string().trim().default(""),
}));

/** Bytes of a task that the model may want to run again, such as a building's plan. */
const WHOLE = 700;

const FUTILE = "Not run, since it has failed twice. Do something else, or tell the player why not.";

/** How a job ended, unless the mind itself broke it off. */
export interface Ending {
  lines: KeptLine[];
  /** Whether the model has something to learn from it: a result, or a failure. */
  isNews: boolean;
}

/** The mind's jobs in one world, and its goal there. One job at a time has the body. */
export class Work {
  readonly guard: LoopGuard = new LoopGuard();
  #jobs = new Set<Job>();
  #main?: Job;

  constructor(
    private core: Core,
    private memory: Memory,
    private body: Body,
    private conversation: Conversation,
  ) {}

  get description(): string | undefined {
    return this.#main?.describe(100);
  }

  get deed(): Deed | undefined {
    return this.#main?.deed;
  }

  get busy(): boolean {
    return this.#jobs.size > 0;
  }

  async run(tasks: Task[]): Promise<Ending | undefined> {
    // A goal must be kept even if the first task fails.
    const opens = (it: Task): number => +(it.name === "goal" && Object(it.args).status === "open");
    const job = new Job(tasks.toSorted((a, b) => opens(b) - opens(a)));
    const kinds = new Map(tasks.map((it) => [it, kindOf(it, this.core, this.body.game)]));
    const has = (kind: TaskKind): boolean => [...kinds.values()].includes(kind);
    if (has("work") || has("stance")) {
      this.#breakOff("you began something else");
      this.#main = job;
      this.conversation.update({
        job: fit(tasks.map((it) => showTask(it, WHOLE)).join(", then "), WHOLE),
      });
    }
    const ending: Ending = { lines: [], isNews: has("work") || has("look") };
    this.#jobs.add(job);
    await job.run({
      perform: async (task, signal, progress) => {
        if (this.guard.isFutile(task)) throw new TagalongError("failed", FUTILE);
        if (task.name === "goal") return this.#setGoal(task.args);
        if (task.name === "cancel_orders" && tasks.length === 1) this.pauseGoal();
        return await this.body.run(task, signal, progress);
      },
      report: (outcome, skipped) => {
        if (outcome.error) ending.isNews = true;
        else if (kinds.get(outcome.task) === "work") this.guard.countWork(outcome.task);
        const rest = skipped.length ? ` Not run: ${skipped.map((it) => it.name).join(", ")}.` : "";
        const shown = showTask(outcome.task, outcome.error ? WHOLE : undefined);
        const text = `${shown} -> ${fit(this.#describe(outcome), 1400)}${rest}`;
        ending.lines.push(this.conversation.add("did", text, { deed: toDeed(outcome) }));
        if (cancellerOf(outcome.error)?.kind === "player") this.halt("the player ended it");
      },
    });
    this.#jobs.delete(job);
    if (job.cancelled) return undefined;
    if (this.#main === job) this.#clearMain();
    return ending;
  }

  /** Ends every job, and keeps the goal from starting another. */
  halt(why: string): void {
    this.#breakOff(why);
    this.close(why);
    this.pauseGoal();
  }

  /** Ends every job, and leaves the conversation as it is, for the next host to carry on. */
  close(why: string): void {
    for (const job of this.#jobs) job.cancel(why);
    this.#jobs.clear();
    this.#main = undefined;
  }

  pauseGoal(): void {
    const { goal } = this.conversation;
    if (goal) this.conversation.update({ goal: { ...goal, paused: true } });
  }

  /** If the model is going round in circles: ends that, and returns what to tell the player. */
  giveUpIfStuck(): string | undefined {
    const { reason, isHopeless } = this.guard.verdict ?? {};
    if (!reason) return undefined;
    if (isHopeless) this.#endGoal("given_up", reason);
    else this.pauseGoal();
    this.guard.reset();
    return reason;
  }

  #endGoal(status: "done" | "given_up", outcome: string): void {
    const { goal } = this.conversation;
    if (!goal) return;
    this.conversation.update({ goal: undefined });
    const verb = status === "done" ? "Finished" : "Gave up";
    const { game } = this.body;
    if (game) {
      this.memory.of(game).addHistory(`${verb} ${quote(goal.text, 80)}: ${quote(outcome, 100)}`);
    }
  }

  #setGoal(args: unknown): void {
    const { status, text } = readArguments(GOAL, "goal", args);
    if (status === "done" || status === "given_up") return this.#endGoal(status, text);
    const goal = text || this.conversation.goal?.text;
    if (!goal) throw new TagalongError("bad_arguments", "An open goal needs a text.");
    this.conversation.update({
      goal: { text: fit(goal, 400), paused: status === "paused" || undefined },
    });
  }

  #breakOff(why: string): void {
    if (!this.#main) return;
    const deed = this.deed && { ...this.deed, ending: "ended" as const, note: undefined };
    this.conversation.add("did", `${this.#main.describe(WHOLE)} -> broken off, since ${why}`, {
      deed,
    });
    this.#main.cancel("the mind broke it off");
    this.#jobs.delete(this.#main);
    this.#clearMain();
  }

  #clearMain(): void {
    this.#main = undefined;
    this.conversation.update({ job: undefined });
  }

  #describe({ task, value, error }: Outcome): string {
    if (!error) {
      if (this.body.game?.findAction(task.name)?.standing) return "begun";
      return task.name === "cancel_orders" ? "done" : showResult(value);
    }
    // Being interrupted by a rule, as for a fight or a meal, says nothing about the task.
    const times = error.code === "cancelled" ? 1 : this.guard.countFailure({ task, error });
    const again = times > 1 ? ` It has failed like this ${times} times.` : "";
    // Saves the model a call to look it up.
    const ability = error.code === "bad_arguments" &&
      abilities(this.core, this.body.caller, this.body.game).find(({ name }) => name === task.name);
    const usage = ability ? ` Usage: ${explainAbility(ability, 700)}` : "";
    return `[${error.code}] ${error.message.replace(/\s+/g, " ")}${again}${usage}`;
  }
}
