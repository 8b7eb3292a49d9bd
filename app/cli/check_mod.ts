import { parseArgs } from "node:util";
import { checkMod } from "../check_mod/mod.ts";
import { placeFromEnvironment } from "../home/place.ts";
import { printFindings } from "./findings.ts";

export default function checkModVerb(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { changes: { type: "boolean" } } });
  return printFindings(checkMod({ port: placeFromEnvironment().port, changes: values.changes }));
}
