import type { Progress } from "../orders/order.ts";

/** The last report of a command, and of each command and order under way inside it. */
export class ProgressTrail {
  #levels: Progress[] = [];

  /** One report of the whole: the outermost fraction, and the messages from there inwards. */
  get whole(): Progress | undefined {
    const reports = this.#levels.filter(Boolean);
    if (reports.length <= 1) return reports[0];
    const messages = reports.map(({ message }) => message).filter((it) => it && it !== "running");
    return { fraction: reports[0].fraction, message: messages.join("; ") };
  }

  /** A report outdates those from further in. */
  add(report: Progress, depth: number): void {
    this.#levels.length = depth;
    this.#levels[depth] = report;
  }
}
