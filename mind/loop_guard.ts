import { clip } from "../lib/errors.ts";
import type { Outcome } from "./job.ts";
import type { Task } from "./reply.ts";

/** Calls in a row that get no new work done. */
const MAX_FRUITLESS = 8;
/** Times that one task fails with the same words, whatever is done in between. */
const MAX_SAME_FAILURE = 4;
/** Calls with no word from the player, however well they go. */
const MAX_UNATTENDED = 40;
const MAX_MISTAKES = 3;

const UNREADABLE = "My model's replies are empty, or its tool calls cannot be read. Pick one " +
  "that is better with tools on the dashboard.";
const UNATTENDED = "I have been at this for a long while. Shall I go on?";

const keyOf = ({ name, args }: Task): string => JSON.stringify([name, args]);

/** Notices when the model goes round in circles. */
export class LoopGuard {
  #calls = 0;
  #fruitless = 0;
  #mistakes = 0;
  #lastWork?: string;
  #lastError?: string;
  /** By task, since the last work that succeeded. */
  #recentFailures = new Map<string, number>();
  /** By task and error. */
  #failures = new Map<string, number>();

  /** Why the mind should break off, in words for the player, and whether its goal is lost. */
  get verdict(): { reason: string; isHopeless?: boolean } | undefined {
    if (this.#mistakes >= MAX_MISTAKES) return { reason: UNREADABLE };
    const repeats = Math.max(0, ...this.#failures.values());
    if (this.#fruitless >= MAX_FRUITLESS || repeats >= MAX_SAME_FAILURE) {
      const cause = this.#lastError ? ` What went wrong: ${clip(this.#lastError, 200)}` : "";
      return {
        reason: `I am getting nowhere, so I have stopped trying.${cause}`,
        isHopeless: true,
      };
    }
    return this.#calls >= MAX_UNATTENDED ? { reason: UNATTENDED } : undefined;
  }

  /** A new request starts with a clean slate. */
  reset(): void {
    this.#calls = this.#fruitless = this.#mistakes = 0;
    this.#lastWork = this.#lastError = undefined;
    this.#recentFailures.clear();
    this.#failures.clear();
  }

  countCall({ isMistake }: { isMistake: boolean }): void {
    this.#calls++;
    this.#fruitless++;
    this.#mistakes = isMistake ? this.#mistakes + 1 : 0;
  }

  /** Whether a task has failed twice, and nothing has been done about it. */
  isFutile(task: Task): boolean {
    return (this.#recentFailures.get(keyOf(task)) ?? 0) >= 2;
  }

  countWork(task: Task): void {
    if (keyOf(task) !== this.#lastWork) this.#fruitless = 0;
    [this.#lastWork, this.#lastError] = [keyOf(task), undefined];
    this.#recentFailures.clear();
  }

  /** Returns how often the task has now failed like this. */
  countFailure({ task, error }: Required<Pick<Outcome, "task" | "error">>): number {
    if (!this.isFutile(task)) this.#lastError = error.message;
    increment(this.#recentFailures, keyOf(task));
    return increment(this.#failures, keyOf(task) + this.#lastError);
  }
}

function increment(counts: Map<string, number>, key: string): number {
  return counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
}
