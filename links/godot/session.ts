import { delay, onAbort, within } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Game } from "../../core/games/game.ts";
import { type Fields, readPath } from "../../lib/json.ts";
import type { Link, Watch } from "../../core/games/link.ts";
import type { Order } from "../../core/orders/order.ts";
import { keepBusy } from "../busy.ts";
import type { DialContext } from "../dial.ts";
import { CATALOGUE } from "./catalogue/mod.ts";
import type { Method, Side } from "./catalogue/table.ts";
import type { Channel } from "./channel.ts";
import { Editor } from "./editor.ts";
import { extensionMethods } from "./extensions.ts";
import { guard } from "./guards.ts";
import type { HandlerContext, SessionParts } from "./handler.ts";
import { checkEntries, HANDLERS } from "./handlers.ts";
import type { Project } from "./project.ts";
import { HALTED, Runtime } from "./runtime.ts";
import type { Settings } from "./settings.ts";

const WATCHES: Record<string, Watch> = {
  connected: { action: "connection_status", every: 0.25 },
  debugger: { action: "debug_state" },
  errors: { action: "editor_get_console", parameters: { level_filter: "error", limit: 5 } },
  output: { action: "debugger_get_log", parameters: { limit: 10 } },
};

const ADVICE: Record<Side, string> = {
  editor: "the editor, which is not open. Open the project in Godot",
  runtime: "the running game, and none is connected. Start it with game_start",
};

const BUFFER_SETTING = "mcp_toolkit/limits/ws_buffer_kb";
/** The editor announces the end of a playtest, but not its start. */
const LOOK_MS = 500;
/** A game that halted as it started takes the connection and never answers. */
const REACH_MS = { editor: 10_000, runtime: 1500 };

/** A project's editor and its running game as one game, which lasts while either is there. */
export class Session implements Link, SessionParts {
  readonly kind = "godot";
  editor?: Editor;
  runtime?: Runtime;
  #game?: Game;
  #extensions: Method[] = [];
  #dialling: Partial<Record<Side, Promise<void>>> = {};
  #failures: Partial<Record<Side, string>> = {};
  #ended = new AbortController();

  constructor(readonly project: Project) {}

  /** Connects the game, and resolves once it has gone. */
  async run(channels: Channel[], { add, signal }: DialContext<Settings>): Promise<void> {
    await Promise.all(channels.map((it) => this.#adopt(it)));
    const detach = onAbort(signal, () => this.#end("Tagalong disconnected it"));
    if (!this.#ended.signal.aborted) {
      this.#game = add({ link: this, actions: this.#actions, watches: WATCHES });
    }
    while (!this.#ended.signal.aborted) {
      this.#dial("editor");
      this.#dial("runtime");
      await delay(LOOK_MS, this.#ended.signal).catch(() => {});
    }
    detach();
  }

  async send(order: Order): Promise<Fields> {
    const method = order.action as Method;
    guard(method, order.parameters);
    if (method.extension) return await this.#call(method, order.parameters, order);
    const { channel = method.side, ...params } = order.parameters;
    const run: HandlerContext["run"] = (params, instead) =>
      this.#call({ ...method, side: channel as Side, ...instead }, params, order);
    const context = { run, session: this, signal: order.signal };
    const result = await (HANDLERS[method.name]?.(params, context) ?? run(params));
    return checkEntries(method.name, result);
  }

  get status(): Fields {
    const { godot_version, headless } = this.editor?.channel.greeting ?? {};
    return {
      editor: !!this.editor,
      game: !!this.runtime,
      project: this.project.keys[0],
      godot_version,
      headless,
    };
  }

  /** Empty when the editor cannot say. */
  async debugState(): Promise<Fields> {
    return await this.editor?.ask("debug.state").catch(() => undefined) ?? {};
  }

  /** One side, after a fresh try at connecting it if it is missing. */
  async reach(side: Side): Promise<Editor | Runtime | undefined> {
    if (this[side]) return this[side];
    const earlier = Promise.resolve(this.#dialling[side]);
    await within(REACH_MS[side], earlier.then(() => this.#dial(side)));
    return this[side];
  }

  async drop(side: Side, why: string): Promise<void> {
    const channel = this[side]?.channel;
    channel?.close(why);
    await channel?.closed;
  }

  /** Returns the names of the actions that the extensions have become. */
  setExtensions(commands: unknown): string[] {
    this.#extensions = extensionMethods(commands);
    if (this.#game) this.#game.actions = this.#actions;
    return this.#extensions.map(({ name }) => name);
  }

  get #actions(): Method[] {
    const all = [...CATALOGUE, ...this.#extensions];
    return this.project.settings.read_only ? all.filter(({ readOnly }) => readOnly) : all;
  }

  async #call(method: Method, params: Fields, order: Order): Promise<Fields> {
    const side = this[method.side] ?? await this.reach(method.side);
    if (side) return side.run(method, params, order);
    if (this.#dialling.runtime && await this.#isHalted()) {
      throw new TagalongError("game_frozen", `${method.name} was not sent: ${HALTED}.`);
    }
    const problem = `${method.name} needs ${ADVICE[method.side]}.`;
    throw new TagalongError("no_game", [problem, this.#failures[method.side]].join(" ").trim());
  }

  async #isHalted(): Promise<boolean> {
    return (await this.debugState()).breaked === true;
  }

  async #dial(side: Side): Promise<void> {
    if (this[side]) return;
    await (this.#dialling[side] ??= this.#tryDial(side).finally(() => delete this.#dialling[side]));
  }

  async #tryDial(side: Side): Promise<void> {
    try {
      const channel = await this.project.dial(side);
      delete this.#failures[side];
      if (channel) await this.#adopt(channel);
    } catch (error) {
      this.#failures[side] = TagalongError.from(error).message;
    }
  }

  async #adopt(channel: Channel): Promise<void> {
    const { side } = channel;
    if (this.#ended.signal.aborted) return channel.close("it is not wanted");
    this.#game?.emit(`${side}_connected`);
    channel.closed.then((why) => {
      this[side] = undefined;
      if (!this.editor && !this.runtime) this.#end(why);
      else this.#game?.emit(`${side}_closed`);
    });
    if (side === "editor") return await this.#adoptEditor(channel);
    this.runtime = new Runtime(channel, () => this.#isHalted());
  }

  async #adoptEditor(channel: Channel): Promise<void> {
    const editor = this.editor = new Editor(channel, {
      project: this.project,
      waiting: () => this.#game!.queue.orders,
      onOverdue: (end) => keepBusy(this.#game!, end),
    });
    channel.broadcasts.add((name, { commands }) => {
      if (name !== "extensions.changed") return;
      const actions = this.setExtensions(commands);
      this.#game?.emit("extensions_changed", { actions });
    });
    await Promise.allSettled([
      editor.ask("extensions.list").then(({ commands }) => this.setExtensions(commands)),
      editor.ask("project.get_settings", { prefix: BUFFER_SETTING }).then((result) => {
        const kilobytes = Number(readPath(result, ["settings", BUFFER_SETTING]));
        if (kilobytes) channel.maxBytes = kilobytes * 1024;
      }),
    ]);
  }

  #end(why: string): void {
    this.#ended.abort();
    this.#game?.leave(why);
    for (const side of [this.editor, this.runtime]) side?.channel.close(why);
  }
}
