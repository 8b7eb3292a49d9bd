/** The only module that knows whether Tagalong runs from source, as one bundle or compiled. */
import { fileURLToPath } from "node:url";
import project from "../deno.json" with { type: "json" };

type CommandLine = [program: string, ...args: string[]];

/** The command line that starts this same program with other arguments. */
export function selfCommand(...args: string[]): CommandLine {
  return [...launcher(), ...args];
}

/** As `selfCommand("sandbox")`, in a runtime that cannot download a package. */
export function sandboxCommand(...args: string[]): CommandLine {
  return [...launcher("--cached-only", "--frozen"), "sandbox", ...args];
}

function launcher(...sourceFlags: string[]): CommandLine {
  if (Deno.build.standalone) return [Deno.execPath()];
  const run: CommandLine = [Deno.execPath(), "run", "-A"];
  const path = (file: string): string => fileURLToPath(new URL(file, import.meta.url));
  if (import.meta.url.endsWith("/app/executable.ts")) {
    return [...run, ...sourceFlags, "--config", path("../deno.json"), path("../main.ts")];
  }
  // In a bundle, every module has the bundle's address, and no deno.json is at hand.
  const unstable = project.unstable.map((feature) => `--unstable-${feature}`);
  return [...run, "--no-config", "--no-npm", "--no-remote", ...unstable, path("")];
}
