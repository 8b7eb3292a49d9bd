import { onAbort } from "../../lib/async.ts";
import { type ErrorCode, refusal, TagalongError, unknownOutcome } from "../../lib/errors.ts";
import { type Fields, isFields } from "../../lib/json.ts";
import { noReply } from "../deadline.ts";
import type { Channel, Request } from "./channel.ts";
import { unwrap } from "./frames.ts";

export interface CallOptions {
  /** The action's name, for messages. */
  name: string;
  changes?: boolean;
  /** Counted anew when the editor queues the request, and when it starts on it. */
  timeoutMs: number;
  queuedMs?: number;
  signal?: AbortSignal;
  /** Aborts when waiting has become pointless. Its reason can follow "has no result:". */
  hopeless?: AbortSignal;
  onQueued?(): void;
  /** Told of a change whose time is up although it may still be running. */
  onOverdue?(request: Request): void;
}

/** The editor kept a request waiting too long. It was withdrawn, and certainly has not run. */
export class KeptWaiting extends TagalongError {
  constructor(name: string) {
    super(
      "timeout",
      `${name} did not run: the editor was busy with another client or scene. ` +
        "Try again, after scene_open if it concerns a scene.",
    );
  }
}

/** The toolkit gave up on a change that never finished. */
const WATCHDOG = -32000;
/** How long the editor has to confirm that a request whose time is up was still only queued. */
const CONFIRM_MS = 5000;

/** Sends one request, and tells the truth about how it ended. */
export async function call(
  channel: Channel,
  method: string,
  params: Fields,
  options: CallOptions,
): Promise<Fields> {
  const { name, changes, signal } = options;
  signal?.throwIfAborted();
  const reply = await awaitReply(channel, channel.send(method, params), options);
  if (!reply) {
    const cause = `Godot's ${channel.side} went away (${await channel.closed})`;
    throw noReply({ name, readOnly: !changes }, "no_game", cause);
  }
  if (isFields(reply.error)) {
    if (reply.error.code === WATCHDOG) throw unknownOutcome(name, "the editor gave up on it");
    throw refusal(name, String(reply.error.message));
  }
  // Many of the game's successes have no `success` at all.
  const { success, ...result } = unwrap(reply.result);
  if (success !== false) return result;
  const { code, error, hint, events_processed: done } = result;
  // An extension that heeds a cancel returns nothing, which the toolkit reports as a fault.
  if (signal?.aborted && String(error).includes("without 'success' key")) throw signal.reason;
  if (changes && code === "RESPONSE_TOO_LARGE") {
    throw unknownOutcome(name, "its reply was too large for the toolkit to send");
  }
  const partly = done ? `(after ${done} events were sent)` : undefined;
  throw refusal(name, [`${code}:`, error, partly, hint].filter(Boolean).join(" "));
}

function awaitReply(
  channel: Channel,
  request: Request,
  options: CallOptions,
): Promise<Fields | undefined> {
  const { name, changes, timeoutMs, queuedMs = timeoutMs, signal, hopeless } = options;
  const { promise, resolve, reject } = Promise.withResolvers<Fields | undefined>();
  let timer: ReturnType<typeof setTimeout>;
  let ended = false;

  function after(ms: number, then: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function abandon(error: unknown): void {
    request.forget();
    reject(error);
  }

  /** Messages are read in order, so a change that is still queued after an echo was dropped. */
  async function withdraw(error: unknown): Promise<void> {
    channel.cancel(request);
    if (changes) await channel.caughtUp();
    if (!changes || request.stage === "queued") abandon(error);
  }

  function giveUp(code: ErrorCode, cause: string): void {
    if (ended) return;
    channel.cancel(request);
    const error = noReply({ name, readOnly: !changes }, code, cause);
    if (!changes) return abandon(error);
    options.onOverdue?.(request);
    reject(error);
  }

  function late(): void {
    giveUp(
      "timeout",
      `Godot's ${channel.side} did not answer in ${Math.round(timeoutMs / 1000)} s`,
    );
  }

  request.onStage = () => {
    if (request.stage === "executing") return after(timeoutMs, late);
    options.onQueued?.();
    after(queuedMs, () => {
      after(CONFIRM_MS, late);
      withdraw(new KeptWaiting(name));
    });
  };
  after(timeoutMs, late);
  request.reply.then(resolve);
  const detach = [
    onAbort(signal, () => withdraw(signal!.reason)),
    onAbort(hopeless, () => giveUp("game_frozen", hopeless!.reason)),
  ];
  return promise.finally(() => {
    ended = true;
    request.onStage = undefined;
    clearTimeout(timer);
    for (const it of detach) it();
  });
}
