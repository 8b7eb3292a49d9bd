import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the project's root and returns its output, or throws with its errors. */
export async function run(program: string, ...args: string[]): Promise<Uint8Array> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd: ROOT }).output();
  if (!success) {
    throw new Error(`${program} ${args[0]} failed:\n${new TextDecoder().decode(stderr)}`);
  }
  return stdout;
}

export async function deno(...args: string[]): Promise<void> {
  await run(Deno.execPath(), ...args);
}

/**
 * Writes a program, minified, into a folder. What it imports lazily goes in files of its own. The
 * browser builds of its libraries start sooner: they need neither Node's `require` nor Ajv.
 */
export function bundle(entry: string, folder: string): Promise<void> {
  const flags = ["--minify", "--code-splitting", "--platform=browser"];
  return deno("bundle", ...flags, "--outdir", folder, entry);
}
