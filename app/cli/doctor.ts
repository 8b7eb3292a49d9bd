import { parseArgs } from "node:util";
import { examine } from "../setup/doctor.ts";
import { placeFromEnvironment } from "../home/place.ts";
import { printFindings } from "./findings.ts";

export default function doctor(args: string[]): Promise<number> {
  parseArgs({ args });
  return printFindings(examine(placeFromEnvironment()));
}
