import type { Finding } from "../setup/finding.ts";
import type { Examiner } from "./examiner.ts";

export type Remark = Pick<Finding, "verdict" | "text">;

/** Yields what it finds wrong or worth knowing. A mod that it says nothing of has passed. */
export type Check = (mod: Examiner) => Iterable<Remark> | AsyncIterable<Remark>;

export function fault(text: string): Remark {
  return { verdict: "fail", text };
}

export function note(text: string): Remark {
  return { verdict: "note", text };
}
