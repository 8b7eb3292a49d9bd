import type { Buffer } from "node:buffer";
import { connect, type Socket } from "node:net";
import { onAbort, within } from "../../lib/async.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { type Fields, isFields, readPath } from "../../lib/json.ts";
import { encodeFrame, FrameReader } from "./frames.ts";

export interface Endpoint {
  port: number;
  token: string;
  /** Tagalong's, to introduce it with. */
  version: string;
}

/** Lib.GAB sends both members, the unused one as null. */
export interface Response {
  result?: unknown;
  error?: { code?: number; message?: string } | null;
  /** In place of both: the response was too large to keep. */
  oversized?: true;
}

const ANSWER_SECONDS = 10;
/** What never answers a hello may be no mod at all, and is dialled again and again. */
const HELLO_LINGER_MS = 60_000;
/** Lib.GAB's code, then the specification's. */
const WRONG_TOKEN = [-31000, -32101];

const HELLO = {
  platform: ({ windows: "windows", darwin: "macos" } as Fields)[Deno.build.os] ?? "linux",
  launchId: crypto.randomUUID(),
};

/**
 * Lib.GAB holds a body back until its header is acknowledged, which TCP delays by 40 ms unless
 * there is something to send. It ignores this frame; other mods might not, so they never get it.
 */
const NUDGE = encodeFrame({});

/** One socket to a mod, from its hello on. */
export class Session {
  welcome?: Fields;
  /** Resolves once the socket has closed, which `close` puts off while the mod owes a reply. */
  readonly drained: Promise<void>;
  /** Lib.GAB has habits to work around, and shows itself by the form of its responses. */
  isLibGab = false;
  onEvent?: (channel: string, payload: unknown) => void;
  #socket: Socket;
  #reader = new FrameReader();
  #waiting = new Map<string, PromiseWithResolvers<Response>>();
  #closed = Promise.withResolvers<string>();
  #whyClosed?: string;

  private constructor(port: number, signal?: AbortSignal) {
    this.#socket = connect({ host: "127.0.0.1", port, noDelay: true })
      .on("data", (chunk: Buffer) => this.#read(chunk))
      .on("error", ({ code, message }: Error & { code?: string }) => {
        this.close(code === "ECONNREFUSED" ? `nothing listens on port ${port}` : message);
      })
      .on("close", () => this.close("the game closed the connection"));
    this.drained = new Promise((resolve) => this.#socket.once("close", () => resolve()));
    this.#reader.onOversized = (ends) => {
      const id = this.#waiting.keys().find((id) => ends.includes(id));
      this.#receive({ id, oversized: true });
    };
    this.closed.then(onAbort(signal, () => this.close("Tagalong disconnected")));
  }

  static async open({ port, token, version }: Endpoint, signal?: AbortSignal): Promise<Session> {
    const session = new Session(port, signal);
    try {
      const bridge = { bridgeVersion: version, clientInfo: { name: "tagalong", version } };
      session.welcome = await session.ask("session/hello", { token, ...bridge, ...HELLO });
      return session;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  /** Resolves with the reason. */
  get closed(): Promise<string> {
    return this.#closed.promise;
  }

  get isOpen(): boolean {
    return this.#whyClosed === undefined;
  }

  /** The protocol's methods, or the event channels, that the mod says it has. */
  offered(kind: "events" | "methods"): string[] {
    const names = [readPath(this.welcome, ["capabilities", kind])].flat();
    return [...new Set(names.filter((name) => typeof name === "string"))];
  }

  /** Rejects only if the session closes first. */
  request(method: string, params: Fields = {}): Promise<Response> {
    if (!this.isOpen) return Promise.reject(new Error(this.#whyClosed));
    const id = crypto.randomUUID();
    const reply = Promise.withResolvers<Response>();
    this.#waiting.set(id, reply);
    this.#socket.write(encodeFrame({ v: "gabp/1", id, type: "request", method, params }));
    return reply.promise;
  }

  /** The result of one of the protocol's own methods, which need no frame of the game. */
  async ask(method: string, params?: Fields): Promise<Fields> {
    const response = await within(ANSWER_SECONDS * 1000, this.request(method, params))
      .catch(({ message }) => {
        throw new TagalongError("no_game", `${message}.`);
      });
    if (!response) throw new TagalongError("timeout", `the mod did not answer ${method}.`);
    const { result, error, oversized } = response;
    if (oversized) throw new TagalongError("limit", `the answer to ${method} is too large.`);
    if (!error) return isFields(result) ? result : {};
    const what = WRONG_TOKEN.includes(error.code!) ? "the token" : method;
    throw new TagalongError("game_refused", `the mod refused ${what}: ${quote(error.message)}.`);
  }

  /**
   * Ends the session at once for those who use it. The socket stays until every reply has come,
   * because a reply that Lib.GAB cannot write throws where nothing catches it, and ends the game.
   */
  close(why = "the connection was given up"): void {
    if (!this.isOpen) return;
    this.#whyClosed = why;
    for (const { reject } of this.#waiting.values()) reject(new Error(why));
    this.#closed.resolve(why);
    if (!this.#waiting.size) this.#socket.destroy();
    else if (!this.welcome) {
      const timer = setTimeout(() => this.#socket.destroy(), HELLO_LINGER_MS);
      this.drained.then(() => clearTimeout(timer));
    }
  }

  #read(chunk: Buffer): void {
    try {
      this.#reader.push(chunk, (message) => this.#receive(message));
      if (this.isLibGab && this.#reader.awaitsBody) this.#socket.write(NUDGE);
    } catch (error) {
      this.close((error as Error).message);
      this.#socket.destroy();
    }
  }

  #receive(message: Fields): void {
    if (message.type === "event") {
      if (this.isOpen) this.onEvent?.(String(message.channel), message.payload);
      return;
    }
    const id = String(message.id);
    this.isLibGab ||= "result" in message && "error" in message;
    this.#waiting.get(id)?.resolve(message);
    this.#waiting.delete(id);
    if (!this.isOpen && !this.#waiting.size) this.#socket.destroy();
  }
}
