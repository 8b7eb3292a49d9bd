import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { TagalongError } from "../core/errors.ts";

/** A file's bytes, or undefined if there is no such file. */
export function readIfPresent(path: string): Uint8Array | undefined {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw new TagalongError("storage", `Cannot read ${path}: ${(error as Error).message}`);
  }
}

/** Replaces a file whole or not at all, even if the disk fills or the power goes. */
export function writeAtomically(path: string, text: string, { mode = 0o600 } = {}): void {
  const draft = `${path}.${Deno.pid}.tmp`;
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, text, { mode, flush: true });
    Deno.renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) Deno.removeSync(draft);
    throw new TagalongError("storage", `Cannot save ${path}: ${(error as Error).message}`);
  }
}
