import { parseArgs } from "node:util";
import { examine, type Finding } from "../doctor.ts";
import { placeFromEnvironment } from "../environment.ts";

const MARKS: Record<Finding["verdict"], string> = { ok: "ok  ", note: "note", fail: "FAIL" };

export default async function doctor(args: string[]): Promise<number> {
  parseArgs({ args });
  let failures = 0;
  for await (const { verdict, subject, text, fix } of examine(placeFromEnvironment())) {
    console.log(`${MARKS[verdict]}  ${subject}: ${text}${fix ? `\n      Fix: ${fix}` : ""}`);
    if (verdict === "fail") failures++;
  }
  return failures ? 1 : 0;
}
