import { quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Order } from "../../core/orders/order.ts";
import { isOlder } from "../versions.ts";
import { call, KeptWaiting } from "./call.ts";
import { LANGUAGE } from "./catalogue/language.ts";
import type { Method } from "./catalogue/table.ts";
import type { Channel, Request } from "./channel.ts";
import { Language } from "./language/mod.ts";
import type { Project } from "./project.ts";
import { Scenes } from "./scenes.ts";
import { timeoutFor } from "./timeouts.ts";

/** Another client's hold on the front tab lapses after 8 s, so a longer wait is a stall. */
const SCENE_WAIT_MS = 10_000;
const QUICK_MS = 5000;
const OPEN = { method: "scene.open", readOnly: true } as Method;

interface EditorContext {
  project: Project;
  /** The orders that have been placed and have not ended. */
  waiting(): Order[];
  /** Given the end of each change that ran out of time but may still be running. */
  onOverdue(end: Promise<void>): void;
}

/** Calls to the editor, which runs changes one at a time for all its clients. */
export class Editor {
  #scenes = new Scenes();
  #language?: Language;

  constructor(readonly channel: Channel, private context: EditorContext) {}

  /** A quick read for the link's own use. */
  ask(method: string, params: Fields = {}): Promise<Fields> {
    return call(this.channel, method, params, { name: method, timeoutMs: QUICK_MS });
  }

  async run(method: Method, params: Fields, order: Order): Promise<Fields> {
    const version = String(this.channel.greeting.godot_version);
    if (method.since && isOlder(version, method.since)) {
      const cause = `${method.name} needs Godot ${method.since} or newer`;
      throw new TagalongError("unsupported", `${cause}, and this is ${quote(version)}.`);
    }
    if (LANGUAGE.some((it) => it.method === method.method)) {
      return await (this.#language ??= this.#newLanguage()).run(order);
    }
    const { file_path: named, ...rest } = params as { file_path?: string };
    if (method.method === "scene.open") return await this.#open(named!, order);
    if (method.method === "scene.get_tree") return await this.#onScene(method, rest, order, named);
    if (method.onScene) return await this.#onScene(method, params, order);
    const result = await this.#call(method, params, order);
    if (method.method === "scene.close") this.#scenes.closed(named!);
    return result;
  }

  #newLanguage(): Language {
    return new Language(this.context.project, {
      closed: this.channel.closed,
      // For the toolkit's dock, which cannot find this out by itself.
      onReached: (at) =>
        this.ask("editor.set_lsp_status", { state: "active", ...at }).catch(() => {}),
    });
  }

  /** Makes a scene the caller's own. */
  #open(scene: string, order: Order): Promise<Fields> {
    const waiting = this.context.waiting();
    let result: Fields;
    return this.#scenes.inTurn(async () => {
      result = await this.#bringToFront(scene, order);
      this.#scenes.choose(order.caller, scene, waiting);
    }, () => Promise.resolve(result));
  }

  /** Runs a method on the scene that its order means, or else on `named`. */
  #onScene(method: Method, params: Fields, order: Order, named?: string): Promise<Fields> {
    const scenes = this.#scenes;
    return scenes.inTurn(async () => {
      const scene = named ?? scenes.meantBy(order);
      if (scene && scene !== scenes.front) await this.#bringToFront(scene, order);
    }, async () => {
      const { front } = scenes;
      try {
        return await this.#call(method, params, order, front ? SCENE_WAIT_MS : undefined);
      } catch (error) {
        if (!front || !(error instanceof KeptWaiting)) throw error;
        // While nobody holds the front tab, nothing in the editor ever brings ours back.
        await this.#call(OPEN, { file_path: front }, order);
        return await this.#call(method, params, order);
      }
    });
  }

  async #bringToFront(scene: string, order: Order): Promise<Fields> {
    const scenes = this.#scenes;
    await scenes.idle();
    // Those who have chosen no scene have been working on the front tab, and stay with it.
    const left = scenes.front ? undefined : await this.#frontTab();
    if (left === "" && !order.caller.may("act")) {
      const cause =
        "The editor shows a scene that was never saved, which could not be opened again";
      throw new TagalongError("failed", `${cause}. Ask the player to save it first.`);
    }
    const result = await this.#call(OPEN, { file_path: scene }, order);
    scenes.shared ??= left || undefined;
    scenes.front = scene;
    return result;
  }

  /** Its path: empty if it has none yet, and undefined if no scene is open. */
  async #frontTab(): Promise<string | undefined> {
    const asked = this.ask("node.get_property", { node_path: ".", property: "scene_file_path" });
    return (await asked.catch(() => undefined))?.value as string | undefined;
  }

  #call(method: Method, params: Fields, order: Order, queuedMs?: number): Promise<Fields> {
    return call(this.channel, method.method, params, {
      name: order.action.name,
      changes: !method.readOnly,
      timeoutMs: timeoutFor(method, params),
      queuedMs,
      signal: order.signal,
      onQueued: () => order.progress({ message: "Waiting for its turn in the editor" }),
      onOverdue: (request) => this.context.onOverdue(this.#endOf(request)),
    });
  }

  /** The editor's watchdog answers even a change that hangs, unless the editor itself does. */
  async #endOf(request: Request): Promise<void> {
    await this.channel.caughtUp();
    if (request.stage === "executing") await request.reply;
    request.forget();
  }
}
