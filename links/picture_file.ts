import { Buffer } from "node:buffer";
import { isAbsolute } from "node:path";
import { delay } from "../lib/async.ts";
import { quote, TagalongError } from "../lib/errors.ts";
import { formatOf } from "../lib/pictures/format.ts";
import type { Picture } from "../lib/pictures/mod.ts";

const MAX_FILE_BYTES = 64 * 1024 * 1024;
const WRITE_POLL_MS = 50;

/**
 * The picture at a path that a mod named, which could be any file of the player's: only a
 * picture is ever returned. Games answer before they have finished writing, hence `waitMs`.
 */
export async function readPicture(path: unknown, { waitMs = 3000 } = {}): Promise<Picture> {
  // Windows sends the player's credentials to whichever host a network path names.
  if (typeof path !== "string" || !isAbsolute(path) || /^[\\/]{2}|^[\\/]\?/.test(path)) {
    throw unreadable(path, "it is not an absolute path on this computer");
  }
  if (!/\.(png|jpe?g)$/i.test(path)) throw unreadable(path, "it is not named .png or .jpg");
  for (let waited = 0;; waited += WRITE_POLL_MS) {
    const picture = await readIfWhole(path);
    if (picture) return picture;
    if (waited >= waitMs) {
      const advice = "The game and Tagalong must see the same files";
      throw unreadable(path, `it is missing or unfinished. ${advice}`);
    }
    await delay(WRITE_POLL_MS);
  }
}

async function readIfWhole(path: string): Promise<Picture | undefined> {
  const info = await Deno.lstat(path).catch(() => undefined);
  if (!info) return undefined;
  if (!info.isFile) throw unreadable(path, "it is not a regular file");
  if (info.size > MAX_FILE_BYTES) throw unreadable(path, `it is over ${MAX_FILE_BYTES} bytes`);
  // Windows locks a file that is being written.
  const bytes = await Deno.readFile(path).then(asBuffer, () => undefined);
  if (!bytes || bytes.length < 12) return undefined;
  const format = formatOf(bytes);
  if (!format) throw unreadable(path, "it is not a PNG or a JPEG");
  return format.isWhole(bytes) ? { mime_type: format.type, data: bytes.toBase64() } : undefined;
}

function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

function unreadable(path: unknown, why: string): TagalongError {
  return new TagalongError("failed", `Cannot show the game's picture ${quote(path, 260)}: ${why}.`);
}
