import { dirname } from "node:path";
import { existsSync } from "./exists.ts";
import { fileError, folderError } from "./file_errors.ts";

/** The pauses between tries at a file that is in use. They block, so they are few. */
const RETRY_MS = [1, 4, 15, 40, 90, 150, 200];

/** A file's bytes, or undefined if there is no such file. */
export function readIfPresent(path: string): Uint8Array | undefined {
  try {
    return retrying(["EBUSY"], () => Deno.readFileSync(path));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw fileError("read", path, error);
  }
}

/**
 * Replaces a file whole or not at all, even if the disk fills or the power goes. It writes through
 * a link, so that a file kept in a dotfiles folder stays there.
 */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { mode = 0o600 } = {},
): void {
  const target = followLink(path);
  const draft = `${target}.${Deno.pid}.tmp`;
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    writeThrough(draft, typeof content === "string" ? new TextEncoder().encode(content) : content);
    if (mode !== 0o600) Deno.chmodSync(draft, mode);
    rename(draft, target);
  } catch (error) {
    discard(draft);
    throw fileError("save", path, error);
  }
}

/** Replaces another program's file, and returns the path of its backup if there was a file. */
export function saveWithBackup(path: string, text: string): string | undefined {
  if (!existsSync(path)) return void writeAtomically(path, text);
  const backup = `${path}.${new Date().toISOString().replace(/\D/g, "")}.backup`;
  try {
    retrying(["EBUSY"], () => Deno.copyFileSync(path, backup));
  } catch (error) {
    discard(backup);
    throw fileError("back up", path, error);
  }
  writeAtomically(path, text, { mode: Deno.statSync(path).mode! & 0o777 });
  return backup;
}

/** Moves a file or a folder. */
export function move(from: string, to: string): void {
  try {
    rename(from, to);
  } catch (error) {
    throw folderError("move", from, error);
  }
}

function followLink(path: string): string {
  try {
    return Deno.lstatSync(path).isSymlink ? Deno.realPathSync(path) : path;
  } catch {
    return path;
  }
}

function rename(from: string, to: string): void {
  retrying(["EBUSY", "EACCES", "EPERM"], () => Deno.renameSync(from, to));
}

/** Returns once the bytes are on the disk itself. */
function writeThrough(path: string, bytes: Uint8Array): void {
  const file = Deno.openSync(path, { write: true, create: true, truncate: true, mode: 0o600 });
  try {
    while (bytes.length) bytes = bytes.subarray(file.writeSync(bytes));
    file.syncSync();
  } finally {
    file.close();
  }
}

/** Windows refuses a file while another program has it open, as virus scanners do for a moment. */
function retrying<T>(codes: string[], attempt: () => T): T {
  for (const ms of Deno.build.os === "windows" ? RETRY_MS : []) {
    try {
      return attempt();
    } catch (error) {
      if (!codes.includes((error as { code: string }).code)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    }
  }
  return attempt();
}

function discard(path: string): void {
  try {
    Deno.removeSync(path);
  } catch {
    // It was never made, or cannot be removed for the reason that is being reported.
  }
}
