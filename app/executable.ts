/** The only module that knows whether Tagalong runs from source or as one executable. */
import { fileURLToPath } from "node:url";

/** The command line that starts this same program with other arguments. */
export function selfCommand(...args: string[]): [program: string, ...args: string[]] {
  if (Deno.build.standalone) return [Deno.execPath(), ...args];
  const path = (file: string): string => fileURLToPath(new URL(`../${file}`, import.meta.url));
  return [Deno.execPath(), "run", "-A", "--config", path("deno.json"), path("main.ts"), ...args];
}
