/** A running game posts every 5.5 s at the least, so after two misses its run has ended. */
const ENDED_MS = 12_000;

/** How a message's number follows on from those before it. */
export type Sequence = "next" | "gap" | "restart" | "several";

/** The mod never names itself: only its message numbers, from 1 in each process, tell runs apart. */
export class Numbering {
  /** The latest speaker first. */
  #runs: { seq: number; at: number }[] = [];
  #several = false;

  classify(seq: number): Sequence {
    const at = performance.now();
    const runs = this.#runs.filter((run, i) => i === 0 || at - run.at < ENDED_MS);
    const [run] = runs.filter((it) => it.seq < seq).sort((a, b) => b.seq - a.seq);
    const wasSeveral = this.#several;
    // A run that speaks again after another has begun was not replaced by it.
    this.#several = runs.length > 1 && (wasSeveral || (run !== undefined && run !== runs[0]));
    this.#runs = [{ seq, at }, ...runs.filter((it) => it !== run).slice(0, 3)];
    if (this.#several) return "several";
    if (wasSeveral || (runs.length && !run)) return "restart";
    return run?.seq === seq - 1 ? "next" : "gap";
  }
}
