import type { Finding } from "../setup/finding.ts";

const MARKS: Record<Finding["verdict"], string> = { ok: "ok  ", note: "note", fail: "FAIL" };

/** Prints each finding as it comes, and returns the exit code. */
export async function printFindings(findings: AsyncIterable<Finding>): Promise<number> {
  let failures = 0;
  for await (const { verdict, subject, text, fix } of findings) {
    console.log(`${MARKS[verdict]}  ${subject}: ${text}${fix ? `\n      Fix: ${fix}` : ""}`);
    if (verdict === "fail") failures++;
  }
  return failures ? 1 : 0;
}
