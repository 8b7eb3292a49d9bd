import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** The features that deno.json turns on, for a bundle that runs without that file. */
export const FEATURES: string[] = ["--unstable-no-legacy-abort", "--unstable-worker-options"];

/** Runs this Deno in the project's root, and throws with its output if it fails. */
export async function deno(...args: string[]): Promise<void> {
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).output();
  if (!success) throw new Error(`deno ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
}

/** Writes a program and all that it imports as one minified file. */
export function bundle(entry: string, output: string): Promise<void> {
  return deno("bundle", "--minify", "--output", output, entry);
}
