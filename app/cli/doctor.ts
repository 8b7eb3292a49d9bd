import { parseArgs } from "node:util";
import { examine } from "../doctor.ts";
import { placeFromEnvironment } from "../environment.ts";
import { printFindings } from "./findings.ts";

export default function doctor(args: string[]): Promise<number> {
  parseArgs({ args });
  return printFindings(examine(placeFromEnvironment()));
}
