import { Buffer } from "node:buffer";
import { within } from "../../lib/async.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { type Fields, isFields } from "../../lib/json.ts";
import { Listeners } from "../../lib/listeners.ts";
import type { Side } from "./catalogue/table.ts";
import { parseGodotJson } from "./frames.ts";

/** A request that has been sent. */
export interface Request {
  readonly id: string;
  /** The toolkit's message, or undefined if the channel closed first. */
  readonly reply: Promise<Fields | undefined>;
  /** What the editor last said of it. */
  stage: "sent" | "queued" | "executing";
  onStage?(): void;
  /** Stops waiting for a reply that will never come. */
  forget(): void;
}

/** An unfocused editor runs ten frames a second, and reads its socket in every fourth. */
const HANDSHAKE_MS = 5000;

/** One authenticated WebSocket to the editor or to the running game. */
export class Channel {
  readonly broadcasts: Listeners<[name: string, params: Fields]> = new Listeners();
  /** Resolves with the reason. */
  readonly closed: Promise<string>;
  /** What the toolkit said of itself when it took the token. */
  greeting: Fields = {};
  /** A longer request would make the toolkit close the socket. */
  maxBytes = 1024 * 1024;
  #socket: WebSocket;
  #requests = new Map<string, { request: Request; settle(reply?: Fields): void }>();
  #count = 0;
  #closing = Promise.withResolvers<string>();
  #authed = Promise.withResolvers<true>();

  private constructor(readonly side: Side, readonly port: number, token: string) {
    this.closed = this.#closing.promise;
    // Without a client of its own, the socket and its token would go to any proxy in HTTP_PROXY.
    const client = Deno.createHttpClient({
      proxy: { transport: "tcp", hostname: "127.0.0.1", port },
    });
    const socket = this.#socket = new WebSocket(`ws://127.0.0.1:${port}`, { client });
    socket.onopen = () => socket.send(JSON.stringify({ auth: token }));
    socket.onmessage = ({ data }) => this.#receive(String(data));
    socket.onclose = ({ reason }) =>
      this.close(reason ? `it said ${quote(reason)}` : "the connection closed");
    this.closed.then(() => client.close());
  }

  static async open(side: Side, port: number, token: string): Promise<Channel> {
    const channel = new Channel(side, port, token);
    const outcome = await within(
      HANDSHAKE_MS,
      Promise.race([channel.#authed.promise, channel.closed]),
    );
    if (outcome === true) return channel;
    const why = outcome ?? "it did not answer";
    channel.close(why);
    throw new TagalongError("no_game", `Cannot reach Godot's ${side} on port ${port}: ${why}.`);
  }

  /** Throws only if nothing was sent. */
  send(method: string, params: Fields): Request {
    // The editor does not match a numeric id when it is asked to cancel.
    const id = `r${++this.#count}`;
    const text = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    if (text.length * 3 > this.maxBytes && Buffer.byteLength(text) > this.maxBytes) {
      throw new TagalongError(
        "limit",
        `The request is over the toolkit's ${this.maxBytes >> 10} KB, so it was not sent. ` +
          "The project setting mcp_toolkit/limits/ws_buffer_kb raises that.",
      );
    }
    if (this.#socket.readyState !== WebSocket.OPEN) {
      throw new TagalongError("no_game", `Godot's ${this.side} has closed, so nothing was sent.`);
    }
    const { promise: reply, resolve: settle } = Promise.withResolvers<Fields | undefined>();
    const request: Request = { id, reply, stage: "sent", forget: () => this.#requests.delete(id) };
    this.#requests.set(id, { request, settle });
    this.#socket.send(text);
    return request;
  }

  /** Resolves once the toolkit has read everything that was sent before, or has gone. */
  async caughtUp(): Promise<void> {
    if (this.#socket.readyState === WebSocket.OPEN) await this.send("echo", {}).reply;
  }

  /** The editor drops a request that is queued, and never says so. The game cannot cancel. */
  cancel({ id }: Request): void {
    if (this.side !== "editor" || this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(
      JSON.stringify({ jsonrpc: "2.0", method: "_cancel", params: { request_id: id } }),
    );
  }

  close(why: string): void {
    this.#closing.resolve(why);
    this.#socket.close();
    for (const { settle } of this.#requests.values()) settle();
    this.#requests.clear();
  }

  #receive(text: string): void {
    let message: unknown;
    try {
      message = parseGodotJson(text);
    } catch {
      // Whichever request this answered ends at its deadline.
    }
    if (!isFields(message)) return;
    const params = isFields(message.params) ? message.params : {};
    if (message.authed === true) {
      this.greeting = message;
      this.#authed.resolve(true);
    } else if (typeof message.notification === "string") {
      this.broadcasts.tell(message.notification, params);
    } else if (message.method === "_queued" || message.method === "_executing") {
      const request = this.#requests.get(String(params.request_id))?.request;
      if (request) request.stage = message.method === "_queued" ? "queued" : "executing";
      request?.onStage?.();
    } else if (typeof message.id === "string") {
      this.#requests.get(message.id)?.settle(message);
      this.#requests.delete(message.id);
    }
  }
}
