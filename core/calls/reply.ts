import { within } from "../../lib/async.ts";
import { clip, type ErrorCode, TagalongError } from "../../lib/errors.ts";
import { byteLength, isFields } from "../../lib/json.ts";
import { jsonStart } from "../../lib/json_start.ts";
import { LIMITS } from "../../lib/limits.ts";
import type { Caller } from "../access/caller.ts";
import type { Core } from "../core.ts";
import { type Event, isFromPlayer } from "../games/events.ts";
import { describeProgress } from "../orders/order.ts";
import type { CallOptions, RunningCall } from "./calls.ts";
import { concerns, takeNews, unheard } from "./news.ts";

export interface Image {
  mime_type: string;
  /** Base64. */
  data: string;
}

/** How a call ended, shaped for a model or a person. */
export interface Reply {
  text: string;
  image?: Image;
  error?: { code: ErrorCode; message: string };
  /** The whole result and what the command logged, for a caller that asked for `whole`. */
  value?: unknown;
  logs?: string[];
}

export interface ReplyOptions extends Pick<CallOptions, "caller" | "signal" | "progress" | "game"> {
  /** For programs: wait however long it takes, include the result uncut, and add no events. */
  whole?: boolean;
}

const MAX_LOG_LINES = 200;
/** A call that ends this soon is not broken off for the player's words. */
const QUICK_MS = 1000;
/** News beyond this takes its room from the result. */
const NEWS_BYTES = 1700;

/** Runs a command for a connection. It never throws: a failure is a reply too. */
export async function answer(
  core: Core,
  name: string,
  args: unknown,
  { whole, ...options }: ReplyOptions,
): Promise<Reply> {
  const logs: string[] = [];
  let dropped = 0;
  const log = (line: string): void => {
    if (logs.push(clip(line, 500)) <= MAX_LOG_LINES) return;
    logs.shift();
    dropped++;
  };
  // A standing order or a detached call goes on after the reply, when no one is listening.
  let listener = options.progress;
  let endEarly: ((why: string) => void) | undefined;
  const call = core.calls.start(name, args, {
    ...options,
    log,
    progress: (it) => listener?.(it),
    whenReplyIsDue: (end) => endEarly = end,
  });
  const ended = call.result.then(succeeded).catch(failed);
  let reply = await (whole ? ended : within(QUICK_MS, ended));
  if (!reply) {
    const due = await replyIsDue(core, options.caller, ended);
    if (due) endEarly?.(due);
    reply = due && !endEarly ? stillRunning(call) : await ended;
  }
  listener = undefined;

  if (dropped) logs.unshift(`… ${dropped} earlier lines are left out`);
  const { value, ...shown } = reply;
  const text = logs.length ? `${reply.text}\nLog:\n${logs.join("\n")}` : reply.text;
  if (whole) return { ...shown, text: cut(text), value, logs };
  // A cancelled call's reply is thrown away, so it must not use up the caller's events.
  const news = options.signal?.aborted ? "" : takeNews(core, options.caller);
  return { ...shown, text: cut(text, Math.max(0, byteLength(news) - NEWS_BYTES)) + news };
}

export function failed(thrown: unknown): Reply {
  const { code, message } = TagalongError.from(thrown);
  return { text: `[${code}] ${message}`, error: { code, message } };
}

/** Why the caller needs a reply now, or undefined once the call has ended by itself. */
async function replyIsDue(
  core: Core,
  caller: Caller,
  ended: Promise<unknown>,
): Promise<string | undefined> {
  const outcome = Promise.withResolvers<{ why?: string }>();
  function hear(event: Event): void {
    if (isFromPlayer(event) && concerns(caller, event)) {
      outcome.resolve({ why: "the player spoke" });
    }
  }
  unheard(core, caller).forEach(hear);
  const unsubscribe = core.games.events.added.add(hear);
  ended.then(() => outcome.resolve({}));
  const first = await within(LIMITS.callSeconds * 1000 - QUICK_MS, outcome.promise);
  unsubscribe();
  return first ? first.why : `a call may take ${LIMITS.callSeconds} s`;
}

function stillRunning(call: RunningCall): Reply {
  call.detach();
  const progress = call.progress ? ` (${describeProgress(call.progress)})` : "";
  const advice = `wait_for {"order": "${call.id}"} gives its result, and stop ends it.`;
  return { text: `${call.name} is still running${progress}. ${advice}` };
}

async function succeeded(value: unknown): Promise<Reply> {
  if (!isFields(value) || !isImage(value.image)) {
    const text = typeof value === "string"
      ? value
      : jsonStart(value ?? undefined, LIMITS.resultBytes);
    // Model APIs refuse a text with nothing in it.
    return { text: text?.trim() ? text : "done", value };
  }
  const { image: given, ...rest } = value;
  try {
    const image = await (await import("../../lib/pictures/mod.ts")).checkedPicture(given);
    return { text: JSON.stringify(rest), image, value: { ...rest, image } };
  } catch (error) {
    // The order has run, so it must not look like a failure that can be repeated.
    const kept = { ...rest, picture_left_out: TagalongError.from(error).message };
    return { text: JSON.stringify(kept), value: kept };
  }
}

function isImage(value: unknown): value is Image {
  return isFields(value) && typeof value.mime_type === "string" && typeof value.data === "string";
}

const encoder = new TextEncoder();
const room = new Uint8Array(LIMITS.resultBytes);

function cut(text: string, bytesTaken = 0): string {
  const { read } = encoder.encodeInto(text, room.subarray(bytesTaken));
  if (read === text.length) return text;
  return `${text.slice(0, read)}\n[Cut: the first ${read} characters are shown. Ask for less ` +
    "with the command's arguments, or pick from the whole result in run_script.]";
}
