/** The only module that knows whether Tagalong runs from source, self-extracted or compiled. */
import { fileURLToPath } from "node:url";
import project from "../deno.json" with { type: "json" };

type CommandLine = [program: string, ...args: string[]];

const FROM_SOURCE = import.meta.url.endsWith("/app/executable.ts");

/** The command line that starts this same program with other arguments. */
export function selfCommand(...args: string[]): CommandLine {
  // Set by the self-extracting file, which outlasts what it unpacks and so belongs in settings.
  const extractor = !FROM_SOURCE && !Deno.build.standalone && Deno.env.get("TAGALONG_EXECUTABLE");
  return extractor ? [extractor, ...args] : [...launcher(), ...args];
}

/** As `selfCommand("sandbox")`, in a runtime that cannot download a package. */
export function sandboxCommand(...args: string[]): CommandLine {
  return [...launcher("--cached-only"), "sandbox", ...args];
}

function launcher(...sourceFlags: string[]): CommandLine {
  if (Deno.build.standalone) return [Deno.execPath()];
  const run: CommandLine = [Deno.execPath(), "run", "-A"];
  const path = (file: string): string => fileURLToPath(new URL(file, import.meta.url));
  if (FROM_SOURCE) {
    return [...run, ...sourceFlags, "--config", path("../deno.json"), path("../main.ts")];
  }
  // A bundle has no deno.json at hand.
  const unstable = project.unstable.map((feature) => `--unstable-${feature}`);
  return [...run, "--no-config", "--no-npm", "--no-remote", ...unstable, path(Deno.mainModule)];
}
