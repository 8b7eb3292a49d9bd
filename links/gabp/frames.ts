import { Buffer } from "node:buffer";
import { type Fields, isFields, parseJson } from "../../lib/json.ts";
import { LIMITS } from "../../lib/limits.ts";

const MAX_HEADER_BYTES = 1024;
/** Headers that may run ahead of their bodies: one for each thread of the mod that is writing. */
const MAX_AHEAD = 64;
/** A message's id stands before its result or after it, so this much of each end holds it. */
const END_BYTES = 512;

/** A message on the wire. It is pure ASCII, because Lib.GAB hangs for good on anything else. */
export function encodeFrame(message: Fields): string {
  const body = JSON.stringify(message).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `Content-Length: ${body.length}\r\nContent-Type: application/json\r\n\r\n${body}`;
}

/**
 * Splits a stream into messages. Lib.GAB writes header and body apart and without a lock, so
 * several headers may come first and their bodies follow in any order.
 */
export class FrameReader {
  #chunks: Buffer[] = [];
  #buffered = 0;
  /** Nothing more can be read until this many bytes are buffered. */
  #needed = 1;
  /** The lengths of the bodies still to come, shortest first. */
  #lengths: number[] = [];
  /** A body that is too large to keep, while it passes. */
  #skipping?: { left: number; start: string; end: string };
  /** Given the start and the end of such a body. */
  onOversized?: (ends: string) => void;

  get awaitsBody(): boolean {
    return this.#lengths.length > 0;
  }

  /** Hands over the messages that a chunk completes. Throws if the stream cannot be followed. */
  push(chunk: Buffer, receive: (message: Fields) => void): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let rest = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    this.#needed = 1;
    while (rest.length >= this.#needed) {
      rest = rest.subarray(this.#read(rest, receive));
    }
    this.#chunks = rest.length ? [rest] : [];
    this.#buffered = rest.length;
  }

  /** Returns the number of bytes that it used, or else 0 and says how many it needs. */
  #read(bytes: Buffer, receive: (message: Fields) => void): number {
    if (this.#skipping) return this.#skip(bytes);
    const isHeader = !this.awaitsBody || /[a-z]/i.test(String.fromCharCode(bytes[0]));
    return isHeader ? this.#readHeader(bytes) : this.#readBody(bytes, receive);
  }

  #readHeader(bytes: Buffer): number {
    const end = bytes.subarray(0, MAX_HEADER_BYTES).indexOf("\r\n\r\n");
    if (end < 0 && bytes.length < MAX_HEADER_BYTES) return this.#waitFor(bytes.length + 1);
    const header = bytes.toString("latin1", 0, Math.max(end, 0));
    const length = Number(/^content-length: *(\d+) *$/im.exec(header)?.[1]);
    if (Number.isNaN(length)) throw new Error("the mod does not speak GABP");
    if (length > 0) this.#lengths.push(length);
    if (this.#lengths.length > MAX_AHEAD) throw new Error("the mod sends headers without bodies");
    this.#lengths.sort((a, b) => a - b);
    return end + 4;
  }

  /** Part of an object is never valid JSON, so the first length that parses is the right one. */
  #readBody(bytes: Buffer, receive: (message: Fields) => void): number {
    for (const [i, length] of this.#lengths.entries()) {
      const isOversized = length > LIMITS.bodyBytes;
      const needed = isOversized ? END_BYTES : length;
      if (bytes.length < needed) return this.#waitFor(needed);
      if (isOversized) {
        this.#lengths.splice(i, 1);
        this.#skipping = { left: length, start: bytes.toString("latin1", 0, END_BYTES), end: "" };
        return this.#skip(bytes);
      }
      const message = parse(bytes.toString("utf8", 0, length));
      // With one length to go by, a bad body can be skipped.
      if (!message && this.#lengths.length > 1) continue;
      this.#lengths.splice(i, 1);
      if (message) receive(message);
      return length;
    }
    throw new Error("the mod sent a message that is not JSON");
  }

  #skip(bytes: Buffer): number {
    const body = this.#skipping!;
    const used = Math.min(body.left, bytes.length);
    const last = bytes.toString("latin1", Math.max(0, used - END_BYTES), used);
    body.end = (body.end + last).slice(-END_BYTES);
    body.left -= used;
    if (body.left === 0) {
      this.#skipping = undefined;
      this.onOversized?.(body.start + body.end);
    }
    return used;
  }

  #waitFor(bytes: number): number {
    this.#needed = bytes;
    return 0;
  }
}

function parse(text: string): Fields | undefined {
  try {
    const value = parseJson(text);
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
