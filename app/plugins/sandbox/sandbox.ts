import { onAbort, whyAborted } from "../../../lib/async.ts";
import { clip, type ErrorCode, TagalongError } from "../../../lib/errors.ts";
import { type Fields, nestsDeeperThan } from "../../../lib/json.ts";
import { LIMITS } from "../../../lib/limits.ts";
import { describeProblem } from "../../../lib/validate.ts";
import { sandboxCommand } from "../../executable.ts";
import { SandboxError, toSandboxError } from "./error.ts";
import { SANDBOX_LIMITS } from "./limits.ts";
import { readLines } from "./lines.ts";
import {
  DESCRIPTION,
  type Description,
  type Failure,
  FROM_SANDBOX,
  type FromSandbox,
  type ToSandbox,
} from "./messages.ts";

export type Permissions = Partial<Record<"read" | "write" | "net" | "env" | "run", string[]>>;

/** Answers one request of a job. */
export type Serve = (method: string, args: unknown[]) => unknown;

interface Bounds {
  seconds: number;
  signal?: AbortSignal;
}

interface Job {
  serve: Serve;
  /** The codes of the errors that its steps failed with, by message. */
  errors: Map<string, ErrorCode>;
  end(outcome: { result?: unknown; failure?: Failure }): void;
}

/** How long a cancelled job has to end by itself. After that its process is ended. */
const GRACE_MS = 1000;
/** Far more than the guest allows itself, since this also covers starting on a busy computer. */
const LOAD_SECONDS = 30;

const CLOSED: Failure = { code: "cancelled", message: "its sandbox was closed." };

const encoder = new TextEncoder();

/** The host's end of one child process, which runs one plugin or script, or reads what several declare. */
export class Sandbox {
  /** Resolves once the process has gone, with the cause if it crashed while it had no job. */
  readonly exited: Promise<SandboxError | undefined>;
  /** Set once it takes no new work, and will end with its last job. */
  retired = false;
  #child: Deno.ChildProcess;
  #input: WritableStreamDefaultWriter<Uint8Array>;
  #jobs = new Map<number, Job>();
  #count = 0;
  #messages = 0;
  #unread = 0;
  #ended?: Failure;
  #idleCrash?: SandboxError;

  constructor(permissions: Permissions = {}) {
    const [program, ...args] = sandboxCommand(JSON.stringify(permissions));
    const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    this.#child = new Deno.Command(program, { args, ...streams }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.exited = this.#listen();
  }

  /** Runs a plugin's files, which the sandbox gets from `read`. */
  async load(entry: string, read: (path: string) => string | undefined): Promise<Description> {
    const serve: Serve = (method, [path]) => method === "read" ? read(String(path)) : undefined;
    const result = await this.#start({ type: "load", job: ++this.#count, entry }, serve, {
      seconds: LOAD_SECONDS,
    });
    const { data, error } = DESCRIPTION.safeParse(result);
    if (error) throw new SandboxError("failed", describeProblem(error.issues[0]));
    return data;
  }

  /** Runs the loaded command once. */
  run(args: Fields, serve: Serve, bounds: Bounds): Promise<unknown> {
    return this.#start({ type: "run", job: ++this.#count, args }, serve, bounds);
  }

  retire(): void {
    this.retired = true;
    if (!this.#jobs.size) this.kill();
  }

  kill(failure: Failure = CLOSED): void {
    if (this.#ended) return;
    if (failure !== CLOSED && !this.#jobs.size) {
      this.#idleCrash = toSandboxError(failure, new Map());
    }
    this.#ended = failure;
    this.retired = true;
    for (const job of this.#jobs.values()) job.end({ failure });
    try {
      this.#child.kill("SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }

  #start(message: ToSandbox & { job: number }, serve: Serve, bounds: Bounds): Promise<unknown> {
    const { job: id } = message;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const errors: Job["errors"] = new Map();
    const giveUp = (error: TagalongError): void => {
      reject(error);
      this.#send({ type: "cancel", job: id });
      clearTimeout(timer);
      timer = setTimeout(() => {
        this.retired = true;
        end({});
      }, GRACE_MS);
    };
    const end: Job["end"] = ({ result, failure }) => {
      clearTimeout(timer);
      detach();
      this.#jobs.delete(id);
      if (this.retired) this.retire();
      if (failure) reject(toSandboxError(failure, errors));
      else resolve(result);
    };
    const { seconds, signal } = bounds;
    const late = (): void => giveUp(new SandboxError("timeout", `it ran for over ${seconds} s.`));
    let timer = setTimeout(late, seconds * 1000);
    this.#messages = 0;
    this.#jobs.set(id, { serve, errors, end });
    this.#send(message);
    const detach = onAbort(signal, () => {
      giveUp(new TagalongError("cancelled", `It was cancelled: ${whyAborted(signal!)}.`));
    });
    if (this.#ended) end({ failure: this.#ended });
    return promise;
  }

  async #listen(): Promise<SandboxError | undefined> {
    const { stdout, stderr, status } = this.#child;
    // It writes blank lines there to check that we are alive. Any text is the runtime's own error.
    let firstError = "";
    const drained = readLines(stderr, (line) => firstError ||= clip(line, 300), 1e6).catch(
      () => {},
    );
    await readLines(stdout, (line) => this.#receive(line), SANDBOX_LIMITS.messageLength).catch(() =>
      this.kill({ code: "failed", message: "it sent its host something that is not a message." })
    );
    const { code, signal } = await status;
    await drained;
    const message = `its process ended (${signal ?? `exit code ${code}`}). ${firstError}`.trim();
    this.kill({ code: "failed", message });
    await this.#input.abort().catch(() => {});
    return this.#idleCrash;
  }

  #receive(line: string): void {
    if (this.#ended) return;
    const message = FROM_SANDBOX.parse(JSON.parse(line));
    const { messages } = SANDBOX_LIMITS;
    this.#messages += Math.ceil(line.length / 1000);
    if (this.#messages > messages) {
      this.kill({
        code: "limit",
        message: `it sent over ${messages} log lines and other messages.`,
      });
    } else if (nestsDeeperThan(message, 2 * LIMITS.nesting)) {
      this.kill({ code: "limit", message: "it sent a value that is nested too deep." });
    } else if (message.type === "crash") this.kill(message.failure);
    else if (message.type === "end") this.#jobs.get(message.job)?.end(message);
    else this.#answer(message);
  }

  async #answer(
    { job: number, id, method, args }: FromSandbox & { type: "request" },
  ): Promise<void> {
    const job = this.#jobs.get(number);
    let outcome;
    try {
      outcome = { result: await job?.serve(method, args) };
    } catch (thrown) {
      const { code, message } = TagalongError.from(thrown);
      job?.errors.set(message, code);
      outcome = { error: { code, message } };
    }
    // Code that outlives its job is left waiting, so that it cannot go on.
    if (id !== undefined && this.#jobs.has(number)) this.#send({ type: "answer", id, ...outcome });
  }

  #send(message: ToSandbox): void {
    const bytes = encoder.encode(`${JSON.stringify(message)}\n`);
    if ((this.#unread += bytes.length) > SANDBOX_LIMITS.unreadBytes) {
      return this.kill({ code: "limit", message: "it asked for far more than it awaited." });
    }
    // A broken pipe means that the process has ended, which `#listen` reports.
    this.#input.write(bytes).then(() => this.#unread -= bytes.length, () => {});
  }
}
