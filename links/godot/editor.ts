import { quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Order } from "../../core/orders/order.ts";
import { isOlder } from "../versions.ts";
import { call } from "./call.ts";
import { LANGUAGE } from "./catalogue/language.ts";
import type { Method } from "./catalogue/table.ts";
import type { Channel, Request } from "./channel.ts";
import { FrontTab, plainPath } from "./front_tab.ts";
import { Language } from "./language/mod.ts";
import type { Project } from "./project.ts";
import { Scenes } from "./scenes.ts";
import { timeoutFor } from "./timeouts.ts";

const QUICK_MS = 5000;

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
    const { file_path, ...rest } = params as { file_path?: string };
    const named = file_path && plainPath(file_path);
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

  /** Makes a scene the caller's own, even one that fails to open: its edits must go to no other. */
  #open(scene: string, order: Order): Promise<Fields> {
    const waiting = this.context.waiting();
    return this.#scenes.inTurn(async () => {
      const failure = await this.#bringToFront(scene, order).catch((error) => error);
      this.#scenes.choose(order.caller, scene, waiting, !failure);
      if (failure) throw failure;
    }, () => Promise.resolve({ path: scene }));
  }

  /** Runs a method on the scene that its order means, or else on `named`. */
  #onScene(method: Method, params: Fields, order: Order, named?: string): Promise<Fields> {
    const scenes = this.#scenes;
    return scenes.inTurn(async () => {
      const scene = named ?? scenes.meantBy(order) ?? scenes.front;
      // The player may have closed its tab since, and its file may no longer load.
      if (!scene || (scene === scenes.front && await this.#tab(order).shows(scene))) return;
      await this.#bringToFront(scene, order);
    }, () => this.#call(method, params, order));
  }

  async #bringToFront(scene: string, order: Order): Promise<void> {
    const scenes = this.#scenes, tab = this.#tab(order);
    await scenes.idle();
    // Those who have chosen no scene have been working on the front tab, and stay with it.
    const left = scenes.front ?? await tab.path().catch(() => undefined);
    if (left === "" && !order.caller.may("act")) {
      const cause =
        "The editor shows a scene that was never saved, which could not be opened again";
      throw new TagalongError("failed", `${cause}. Ask the player to save it first.`);
    }
    if (!scenes.front) scenes.shared ??= left || undefined;
    await tab.open(scene).catch(async (error) => {
      // Unless the toolkit refused the path, it has tied the connection to a scene not in front.
      if (error.code === "game_refused") throw error;
      scenes.front = scene;
      if (left && left !== scene && error.code === "failed") {
        await tab.open(left).then(() => scenes.front = left, () => {});
      }
      throw error;
    });
    scenes.front = scene;
  }

  #tab(order: Order): FrontTab {
    return new FrontTab((method, params, queuedMs) =>
      this.#call({ method, readOnly: true } as Method, params, order, queuedMs)
    );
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
