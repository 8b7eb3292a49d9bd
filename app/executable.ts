/** The only module that knows whether Tagalong runs from source, self-extracted or compiled. */
import { fileURLToPath } from "node:url";
import project from "../deno.json" with { type: "json" };

type CommandLine = [program: string, ...args: string[]];

const FROM_SOURCE = import.meta.url.endsWith("/app/executable.ts");

/** The features that deno.json turns on, for a bundle, which runs without that file. */
export const FEATURES: string[] = project.unstable.map((feature) => `--unstable-${feature}`);

const BUNDLE_FLAGS = ["-A", "--no-config", "--no-npm", "--no-remote", ...FEATURES];

/** Deno's arguments for starting a bundle. It would otherwise read every lazy part at once. */
export const RUN_BUNDLE: string[] = ["run", ...BUNDLE_FLAGS, "--unstable-lazy-dynamic-imports"];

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
  const path = (file: string): string => fileURLToPath(new URL(file, import.meta.url));
  // Not RUN_BUNDLE: a sandbox may import only those parts that were read before it lost its rights.
  if (!FROM_SOURCE) return [Deno.execPath(), "run", ...BUNDLE_FLAGS, path(Deno.mainModule)];
  const config = ["--config", path("../deno.json")];
  return [Deno.execPath(), "run", "-A", ...sourceFlags, ...config, path("../main.ts")];
}
