import { Buffer } from "node:buffer";
import { isAbsolute } from "node:path";
import { delay } from "../lib/async.ts";
import { quote, TagalongError } from "../lib/errors.ts";
import type { Image } from "../core/calls/reply.ts";

/** As base64 this leaves room for the reply's text under the 1 MB at which clients refuse it. */
const MAX_SENT_BYTES = 700_000;
const MAX_FILE_BYTES = 64 * 1024 * 1024;
const WRITE_POLL_MS = 50;

const FORMATS = [
  { type: "image/png", start: "89504e470d0a1a0a", end: "49454e44ae426082" },
  { type: "image/jpeg", start: "ffd8ff", end: "ffd9" },
];

/** A PNG or JPEG (bytes or base64) as a result that reaches clients as an image under 1 MB. */
export async function imageResult(picture: Uint8Array | string): Promise<{ image: Image }> {
  const bytes = typeof picture === "string" ? Buffer.from(picture, "base64") : asBuffer(picture);
  const format = formatOf(bytes);
  if (!format) throw new TagalongError("failed", "The game's picture is not a PNG or a JPEG.");
  if (bytes.length <= MAX_SENT_BYTES) {
    return { image: { mime_type: format.type, data: bytes.toString("base64") } };
  }
  const { shrinkInThread } = await import("./shrink_thread.ts");
  const jpeg = await shrinkInThread({ bytes, type: format.type, maxBytes: MAX_SENT_BYTES });
  return { image: { mime_type: "image/jpeg", data: asBuffer(jpeg).toString("base64") } };
}

/**
 * The picture at a path that a mod named, which could be any file of the player's: only a PNG or
 * a JPEG is ever returned. Games answer before they have finished writing, hence `waitMs`.
 */
export async function readImageFile(path: unknown, { waitMs = 3000 } = {}): Promise<Uint8Array> {
  // Windows sends the player's credentials to whichever host a network path names.
  if (typeof path !== "string" || !isAbsolute(path) || /^[\\/]{2}|^[\\/]\?/.test(path)) {
    throw unreadable(path, "it is not an absolute path on this computer");
  }
  if (!/\.(png|jpe?g)$/i.test(path)) throw unreadable(path, "it is not named .png or .jpg");
  for (let waited = 0;; waited += WRITE_POLL_MS) {
    const bytes = await readIfWhole(path);
    if (bytes) return bytes;
    if (waited >= waitMs) {
      const advice = "The game and Tagalong must see the same files";
      throw unreadable(path, `it is missing or unfinished. ${advice}`);
    }
    await delay(WRITE_POLL_MS);
  }
}

async function readIfWhole(path: string): Promise<Uint8Array | undefined> {
  const info = await Deno.lstat(path).catch(() => undefined);
  if (!info) return undefined;
  if (!info.isFile) throw unreadable(path, "it is not a regular file");
  if (info.size > MAX_FILE_BYTES) throw unreadable(path, `it is over ${MAX_FILE_BYTES} bytes`);
  // Windows locks a file that is being written.
  const bytes = await Deno.readFile(path).then(asBuffer, () => undefined);
  if (!bytes || bytes.length < 8) return undefined;
  const format = formatOf(bytes);
  if (!format) throw unreadable(path, "it is not a PNG or a JPEG");
  return bytes.subarray(-8).toString("hex").endsWith(format.end) ? bytes : undefined;
}

function formatOf(bytes: Buffer): typeof FORMATS[number] | undefined {
  return FORMATS.find(({ start }) => bytes.toString("hex", 0, 8).startsWith(start));
}

function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

function unreadable(path: unknown, why: string): TagalongError {
  return new TagalongError("failed", `Cannot show the game's picture ${quote(path, 260)}: ${why}.`);
}
