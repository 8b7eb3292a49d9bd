import type { TraceEntry } from "../../core/calls/command.ts";
import { clip, quote } from "../../lib/errors.ts";

const FIRST = 3;
const LAST = 7;

interface Run {
  name: string;
  count: number;
  last: TraceEntry;
}

/** A script's steps in a few lines: repeats are merged, and the middle of a long run is left out. */
export class Trace {
  #runs: Run[] = [];
  #omitted = 0;

  add(step: TraceEntry): void {
    const name = step.kind === "assertion" ? "assert" : clip(step.name, 60);
    const previous = this.#runs.at(-1);
    if (previous?.name === name && !previous.last.error && !step.error) {
      Object.assign(previous, { count: previous.count + 1, last: step });
    } else if (this.#runs.push({ name, count: 1, last: step }) > FIRST + LAST) {
      this.#omitted += this.#runs.splice(FIRST, 1)[0].count;
    }
  }

  get lines(): string[] {
    const lines = this.#runs.map(describe);
    return this.#omitted ? lines.toSpliced(FIRST, 0, `… ${this.#omitted} more`) : lines;
  }
}

/** Arguments are shown only where they may explain a failure: the script's author knows the rest. */
function describe({ name, count, last: { args, error } }: Run): string {
  if (!error) return count > 1 ? `${name} ×${count}` : name;
  return `${name}${args === undefined ? "" : ` ${quote(args)}`} failed: ${clip(error, 80)}`;
}
