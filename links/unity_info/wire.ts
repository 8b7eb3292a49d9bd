import { Buffer } from "node:buffer";
import { onAbort } from "../../lib/async.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { type Fields, isFields, parseJson } from "../../lib/json.ts";

export interface Address {
  hostname: string;
  port: number;
}

export interface Reply {
  result?: Fields;
  error?: { message: string; data?: unknown };
}

/** The mod sets no limit, and a deep snapshot of a large scene runs to tens of megabytes. */
export const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const NEWLINE = 10;

/**
 * Sends one request and reads its reply. The mod takes no second request on a connection, so this
 * closes it, and does so early, rejecting with the reason, if `signal` aborts.
 */
export async function exchange(
  connection: Deno.Conn,
  request: { method: string; params: Fields },
  signal: AbortSignal,
): Promise<Reply> {
  const close = (): void => connection[Symbol.dispose]();
  const detach = onAbort(signal, close);
  try {
    let unsent = Buffer.from(`${JSON.stringify({ jsonrpc: "2.0", id: "1", ...request })}\n`);
    while (unsent.length) unsent = unsent.subarray(await connection.write(unsent));
    return parseReply(await readLine(connection));
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    detach();
    close();
  }
}

async function readLine(connection: Deno.Conn): Promise<string> {
  let buffer = Buffer.allocUnsafe(4000);
  for (let length = 0;;) {
    const count = await connection.read(buffer.subarray(length));
    if (count === null) throw new Error("the game closed the connection without a reply");
    const end = buffer.subarray(length, length + count).indexOf(NEWLINE);
    if (end >= 0) return buffer.toString("utf8", 0, length + end);
    length += count;
    if (length === MAX_REPLY_BYTES) {
      const advice = "Ask for less: a lower limit or depth, or one object.";
      throw new TagalongError("limit", `The reply is over ${MAX_REPLY_BYTES >> 20} MB. ${advice}`);
    }
    if (length === buffer.length) {
      // Memory that is never written costs nothing, whereas each copy of a large reply does.
      const larger = Buffer.allocUnsafe(Math.min(length * 64, MAX_REPLY_BYTES));
      buffer.copy(larger);
      buffer = larger;
    }
  }
}

function parseReply(line: string): Reply {
  try {
    const { result, error } = parseJson(line) as Fields;
    if (isFields(error)) return { error: { message: String(error.message), data: error.data } };
    if (isFields(result)) return { result };
  } catch {
    // Reported below, like any other line that is no reply.
  }
  throw new Error(`the answer was not UnityInfoBridge's: ${quote(line)}`);
}
