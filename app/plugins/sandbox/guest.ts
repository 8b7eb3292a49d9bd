/** The sandbox's worker, which loads plugins or a script, and runs calls of the last one loaded. */
import { Console } from "node:console";
import { posix } from "node:path";
import { format } from "node:util";
import { type CommandDefinition, type Context, z } from "../../../core/api.ts";
import { within } from "../../../lib/async.ts";
import { didYouMean, quote, TagalongError } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";
import { readArguments, type Reader, zodReader } from "../../../lib/validate.ts";
import { placeOf } from "./compile.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import { readLines, writeLine } from "./lines.ts";
import { lockDown } from "./lock_down.ts";
import type { Description, Failure, FromSandbox, ToSandbox } from "./messages.ts";
import { Modules } from "./modules.ts";
import { startPulse } from "./pulse.ts";

type Answer = Extract<ToSandbox, { type: "answer" }>;

const KEYS = ["description", "title", "input", "readOnly", "listed", "requires", "run"];

const running = new Map<number, AbortController>();
const waiting = new Map<number, (answer: Answer) => void>();
let requests = 0;
let plugin: { name: string; definition: CommandDefinition; input: Reader<Fields> };

/** Talks to the host directly, since a relay through the main thread slows every step. */
export async function serveHost(): Promise<void> {
  const input = Deno.stdin.readable;
  lockDown();
  // The usual console would write into the host's messages.
  const stdout = { write: logPrinted } as NodeJS.WritableStream;
  globalThis.console = new Console({ stdout, ignoreErrors: false, colorMode: false });
  const crash = (event: Event, thrown: unknown): void => {
    event.preventDefault();
    send({ type: "crash", failure: toFailure(thrown) });
  };
  addEventListener("error", (event) => crash(event, event.error));
  addEventListener("unhandledrejection", (event) => crash(event, event.reason));
  startPulse();
  await readLines(input, (line) => receive(JSON.parse(line)));
}

async function receive(message: ToSandbox): Promise<void> {
  if (message.type === "answer") return waiting.get(message.id)?.(message);
  const { job } = message;
  if (message.type === "cancel") {
    return running.get(job)?.abort(new TagalongError("cancelled", "The call was cancelled."));
  }
  try {
    const work = message.type === "load" ? load(job, message.entry) : run(job, message.args);
    send({ type: "end", job, result: await work });
  } catch (thrown) {
    send({ type: "end", job, failure: toFailure(thrown) });
  } finally {
    running.delete(job);
  }
}

async function load(job: number, entry: string): Promise<Description> {
  const modules = new Modules((path) => ask(job, "read", path));
  const { stuckSeconds } = SANDBOX_LIMITS;
  const exports = await within(stuckSeconds * 1000, modules.load(entry));
  if (!exports) throw modules.overdue(stuckSeconds);
  const { default: definition } = exports as { default: CommandDefinition };
  if (typeof definition?.run !== "function") {
    throw new Error(
      "it lacks export default command({ description, run }). If it is a helper, start its name with _.",
    );
  }
  const { description, title, readOnly, listed, requires, input = {} } = definition;
  // Nothing checks a plugin's types, so a typo such as "readonly" would be ignored.
  const stray = Object.keys(definition).find((key) => !KEYS.includes(key));
  if (stray) {
    const hint = didYouMean(stray, KEYS) || ` Its name is its file's. Known: ${KEYS.join(", ")}.`;
    throw new Error(`a command has no key ${quote(stray)}.${hint}`);
  }
  if (input instanceof z.ZodType || Object.values(input).some((it) => !(it instanceof z.ZodType))) {
    throw new Error("its input must be a plain object of zod types, such as { x: z.number() }.");
  }
  plugin = { name: posix.parse(entry).name, definition, input: zodReader(z.object(input)) };
  return { description, title, readOnly, listed, requires, input: plugin.input.schema };
}

async function run(job: number, args: Fields): Promise<unknown> {
  const { name, definition, input } = plugin;
  const { signal } = running.set(job, new AbortController()).get(job)!;
  return await definition.run(readArguments(input, name, args), createContext(job, signal));
}

function createContext(job: number, signal: AbortSignal): Context {
  return {
    game: {
      order: (action, parameters) => ask(job, "order", action, parameters),
      state: (options) => ask(job, "state", options),
      can: (action) => ask(job, "can", action),
    },
    call: (command, args) => ask(job, "call", command, args),
    waitFor: (condition, options) => ask(job, "waitFor", condition, options),
    log: (...parts) => tell(job, "log", format(...parts)),
    progress: (progress) => tell(job, "progress", progress),
    assert(condition, message = "no message"): void {
      tell(job, "assert", Boolean(condition), String(message));
      if (!condition) throw new TagalongError("failed", `Assertion failed: ${message}`);
    },
    signal,
  };
}

async function ask<T>(job: number, method: string, ...args: unknown[]): Promise<T> {
  const id = ++requests;
  send({ type: "request", job, id, method, args });
  const { result, error } = await new Promise<Answer>((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  // Made after the await, so that its stack names the line that waited.
  if (error) throw new TagalongError(error.code, error.message);
  return result as T;
}

function tell(job: number, method: string, ...args: unknown[]): void {
  send({ type: "request", job, method, args });
}

function logPrinted(text: string): void {
  const job = [...running.keys()].at(-1);
  if (job !== undefined) tell(job, "log", text.trimEnd());
}

function send(message: FromSandbox): void {
  const line = JSON.stringify(message, keepContents);
  const { messageLength } = SANDBOX_LIMITS;
  if (line.length <= messageLength) return writeLine(line);
  throw new TagalongError("limit", `A result or a step is over ${messageLength} characters.`);
}

/** JSON would write each of these as an empty object. */
function keepContents(_key: string, value: unknown): unknown {
  if (value instanceof Promise) throw new Error("A promise is no value. Is an await missing?");
  if (value instanceof Error) return value.message;
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}

function toFailure(thrown: unknown): Failure {
  const place = placeOf(thrown);
  if (thrown instanceof Deno.errors.NotCapable) {
    const need = thrown.message.replace(/, (run again|specify the required).*/, "");
    const advice = 'The player can grant a plugin that under "plugins" in config.jsonc.';
    return { code: "forbidden", message: `${need}. ${advice}`, place };
  }
  const { code, message } = TagalongError.from(thrown instanceof Error ? thrown : format(thrown));
  return { code, message: String(message).slice(0, 4000), place };
}
