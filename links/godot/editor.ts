import type { Fields } from "../../lib/json.ts";
import type { Order } from "../../core/orders/order.ts";
import { call, KeptWaiting } from "./call.ts";
import type { Method } from "./catalogue/table.ts";
import type { Channel, Request } from "./channel.ts";
import { timeoutFor } from "./timeouts.ts";

/** Another client's hold on the front tab lapses after 8 s, so a longer wait is a stall. */
const SCENE_WAIT_MS = 10_000;
const QUICK_MS = 5000;

/** Calls to the editor, which runs changes one at a time for all its clients. */
export class Editor {
  /** The scene that `scene.open` tied this connection to. */
  #scene?: string;

  /** `onOverdue` is given the end of each change that ran out of time but may still be running. */
  constructor(readonly channel: Channel, readonly onOverdue: (end: Promise<void>) => void) {}

  /** A quick read for the link's own use. */
  ask(method: string, params: Fields = {}): Promise<Fields> {
    return call(this.channel, method, params, { name: method, timeoutMs: QUICK_MS });
  }

  async run(method: Method, params: Fields, order: Order): Promise<Fields> {
    const scene = method.onScene ? this.#scene : undefined;
    try {
      return await this.#call(method, params, order, scene ? SCENE_WAIT_MS : undefined);
    } catch (error) {
      if (!scene || !(error instanceof KeptWaiting)) throw error;
      // While nobody holds the front tab, nothing in the editor ever brings ours back.
      const open = { ...method, method: "scene.open", readOnly: true };
      await this.#call(open, { file_path: scene }, order);
      return await this.#call(method, params, order);
    }
  }

  async #call(method: Method, params: Fields, order: Order, queuedMs?: number): Promise<Fields> {
    const result = await call(this.channel, method.method, params, {
      name: order.action.name,
      changes: !method.readOnly,
      timeoutMs: timeoutFor(method, params),
      queuedMs,
      signal: order.signal,
      onQueued: () => order.progress({ message: "Waiting for its turn in the editor" }),
      onOverdue: (request) => this.onOverdue(this.#endOf(request)),
    });
    if (method.method === "scene.open") this.#scene = String(params.file_path);
    if (method.method === "scene.close" && params.file_path === this.#scene) {
      this.#scene = undefined;
    }
    return result;
  }

  /** The editor's watchdog answers even a change that hangs, unless the editor itself does. */
  async #endOf(request: Request): Promise<void> {
    await this.channel.caughtUp();
    if (request.stage === "executing") await request.reply;
    request.forget();
  }
}
