import { onAbort } from "../../../lib/async.ts";
import { TagalongError, unknownOutcome } from "../../../lib/errors.ts";
import { byteLength } from "../../../lib/json.ts";
import { LIMITS } from "../../../lib/limits.ts";
import { Listeners } from "../../../lib/listeners.ts";
import type { Choice } from "../../../core/access/caller.ts";
import { failed, type Reply } from "../../../core/calls/reply.ts";
import type { Claim } from "../../home/agents.ts";
import type { Connection, RequestOptions, Tool } from "./connection.ts";
import type { FromHost, ToHost } from "./messages.ts";

interface Pending extends PromiseWithResolvers<unknown> {
  name: string;
  progress?: RequestOptions["progress"];
}

/** A connection to a host in another process. */
export class RemoteConnection implements Connection {
  readonly toolsChanged: Listeners = new Listeners();
  /** Resolves when either side has hung up. */
  readonly closed: Promise<void>;
  chosen?: Choice;
  #socket: WebSocket;
  #pending = new Map<number, Pending>();
  #count = 0;

  constructor(socket: WebSocket) {
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.closed = new Promise((resolve) => {
      socket.onclose = () => {
        for (const { name, reject } of this.#pending.values()) {
          reject(unknownOutcome(name, HOST_ENDED));
        }
        resolve();
      };
    });
  }

  join(token: string, claim: Claim): Promise<void> {
    return this.#ask("join", { type: "join", id: ++this.#count, token, claim });
  }

  introduce(title: string): void {
    this.#send({ type: "introduce", id: ++this.#count, title });
  }

  tools(): Promise<Tool[]> {
    return this.#ask("tools", { type: "tools", id: ++this.#count });
  }

  call(name: string, args?: unknown, options: RequestOptions = {}): Promise<Reply> {
    const { signal, progress, whole, game } = options;
    const id = ++this.#count;
    const reply = this.#ask<Reply>(name, { type: "call", id, name, args, whole, game }, progress);
    const detach = onAbort(signal, () => this.#send({ type: "cancel", id }));
    return reply.catch(failed).finally(detach);
  }

  close(): void {
    this.#socket.close();
  }

  async #ask<T>(name: string, message: ToHost, progress?: Pending["progress"]): Promise<T> {
    if (!this.#send(message)) throw unknownOutcome(name, HOST_ENDED);
    const pending = { name, progress, ...Promise.withResolvers() };
    this.#pending.set(message.id, pending);
    return await pending.promise.finally(() => this.#pending.delete(message.id)) as T;
  }

  #send(message: ToHost): boolean {
    if (this.#socket.readyState !== WebSocket.OPEN) return false;
    const text = JSON.stringify(message);
    if (byteLength(text) > LIMITS.bodyBytes) {
      throw new TagalongError("limit", `A call may have ${LIMITS.bodyBytes} bytes at most.`);
    }
    this.#socket.send(text);
    return true;
  }

  #receive(message: FromHost): void {
    if (message.type === "tools_changed") return this.toolsChanged.tell();
    const pending = this.#pending.get(message.id);
    if (message.type === "progress") return pending?.progress?.(message.progress);
    if (message.type === "error") {
      return pending?.reject(new TagalongError(message.code, message.message));
    }
    this.chosen = message.chosen;
    pending?.resolve(message.result);
  }
}

const HOST_ENDED = "the Tagalong process that hosted the games ended, and another is taking over";
