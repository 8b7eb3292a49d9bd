import { dirname } from "node:path";
import { existsSync } from "./exists.ts";
import { TagalongError } from "./errors.ts";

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
    Deno.writeTextFileSync(draft, text, { mode: 0o600 });
    flush(draft);
    if (mode !== 0o600) Deno.chmodSync(draft, mode);
    Deno.renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) Deno.removeSync(draft);
    throw new TagalongError("storage", `Cannot save ${path}: ${(error as Error).message}`);
  }
}

/** Replaces another program's file, and returns the path of its backup if there was a file. */
export function saveWithBackup(path: string, text: string): string | undefined {
  if (!existsSync(path)) return void writeAtomically(path, text);
  const backup = `${path}.${new Date().toISOString().replace(/\D/g, "")}.backup`;
  Deno.copyFileSync(path, backup);
  // Through a link, so that a file kept in a dotfiles folder stays there.
  writeAtomically(Deno.realPathSync(path), text, { mode: Deno.statSync(path).mode! & 0o777 });
  return backup;
}

function flush(path: string): void {
  const file = Deno.openSync(path, { write: true });
  try {
    file.syncSync();
  } finally {
    file.close();
  }
}
