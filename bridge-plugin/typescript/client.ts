import type { FromMod, ToMod } from "../../links/long_poll/native/wire.ts";
import { type Action, Actions, type Progress } from "./action.ts";
import { readJson, writeJson } from "./json.ts";
import { type Message, Outbox, toMessage } from "./outbox.ts";
import { difference, fitsInPath } from "./patch.ts";
import { type Fetch, type Incoming, Session } from "./session.ts";

/** What a mod tells of itself, besides its actions and state. */
export interface Declarations {
  /** Every item's name. A rule that names any other is refused. */
  items?: string[];
  /** Every event's name, with an interrupt as `interrupt:REASON`. */
  events?: string[];
  /** What is wrong with the mod, a line each, for status, doctor and the dashboard. */
  problems?: string[];
}

export interface ModOptions extends Declarations {
  /** The game's name: 1 to 64 letters, digits, `_` or `-`. */
  name: string;
  version?: string;
  /** A stable id of the save or world, if the game has one. */
  world?: string;
  actions: Record<string, Action>;
  /** The whole state as it is now. Only what has changed is sent. */
  state?(): object;
  /** The top-level names that state can have; by default those that it has on connecting. */
  stateNames?: string[];
  /** `http://127.0.0.1:8765` by default. */
  url?: string;
  fetch?: Fetch;
  /** Hears of what went wrong outside any order; `console.warn` by default. */
  warn?(problem: string): void;
}

const HEARTBEAT_MS = 900;
const GOODBYE_MS = 1000;

/** A game's end of the protocol. It connects at once, and again whenever a bridge appears. */
export class Mod {
  #options: ModOptions;
  #id = crypto.randomUUID();
  #actions: Actions;
  #outbox = new Outbox();
  #running = new Map<ToMod["order"], AbortController>();
  #session!: Session;
  #epoch = "";
  /** The state as it was last sent, or undefined until this epoch's hello. */
  #sentState?: Record<string, unknown>;
  /** Whether to read state for the next POST, and whether to send it even if it is unchanged. */
  #due?: "reading" | "heartbeat";
  #heartbeat: ReturnType<typeof setInterval>;
  #helloChanged = false;
  #warned?: string;
  #closing?: Promise<void>;

  constructor(options: ModOptions) {
    this.#options = options;
    this.#actions = new Actions(options.actions);
    this.#heartbeat = setInterval(() => this.#send("heartbeat"), HEARTBEAT_MS);
    this.#open("");
  }

  /** Sends what has changed in state. Call it each frame; otherwise it happens once a second. */
  update(): void {
    this.#send();
  }

  /** Replaces the lists that are given, and leaves the others. */
  declare(declarations: Declarations): void {
    this.#options = { ...this.#options, ...declarations };
    this.#helloChanged = true;
    this.#send();
  }

  /** Reports a chat line. `owner` says whether the companion's owner wrote it. */
  chat(from: string, text: string, { owner }: { owner: boolean }): void {
    this.emit("chat", owner ? { from, text } : { from, text, owner });
  }

  /** Reports an event, such as `interrupt` with `{reason: "died"}`. */
  emit(name: string, data: Record<string, unknown> = {}): void {
    this.#notify(toMessage("event", { name, data }));
  }

  log(level: FromMod["log"]["level"], message: string): void {
    this.#notify(toMessage("log", { level, message }));
  }

  /** Passes on a command of the player who owns the companion. A stop needs no bridge. */
  askAsPlayer(command: FromMod["player_command"]["command"]): void {
    this.#notify(toMessage("player_command", { command }));
    if (command === "stop") this.#cancelAll();
  }

  /** Cancels what is running and says goodbye, taking a second at most. */
  close(): Promise<void> {
    return this.#closing ??= this.#leave();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #leave(): Promise<void> {
    clearInterval(this.#heartbeat);
    this.#cancelAll();
    const timeout = setTimeout(() => this.#session.close(), GOODBYE_MS);
    await this.#send("heartbeat");
    await this.#notify(toMessage("bye", {}));
    clearTimeout(timeout);
    this.#session.close();
  }

  #cancelAll(): void {
    for (const cancel of this.#running.values()) cancel.abort();
  }

  #open(epoch: string): void {
    const { url = "http://127.0.0.1:8765", fetch = globalThis.fetch } = this.#options;
    this.#epoch = epoch;
    this.#sentState = undefined;
    this.#session = new Session({
      url: url.replace(/\/$/, ""),
      game: this.#id,
      epoch,
      fetch,
      collect: () => this.#collect(),
      receive: (message) => this.#receive(message),
      warn: (problem) => this.#warn(problem),
    });
  }

  #receive({ type, data }: Incoming): void {
    if (type === "epoch") {
      this.#session.close();
      if (this.#closing) return;
      this.#outbox.restart(this.#session.unconfirmed);
      this.#open(data.epoch);
      this.#send();
    } else if (type === "order" && !this.#closing) {
      this.#run(data);
    } else if (type === "cancel") {
      for (const [{ id }, cancel] of this.#running) if (id === data.id) cancel.abort();
    }
  }

  async #run(order: ToMod["order"]): Promise<void> {
    const { id, action, parameters } = order;
    const cancel = new AbortController();
    const report = (message: Message): void => {
      this.#outbox.addForOrder(id, message);
      this.#send();
    };
    const progress = (progress?: Progress): void => {
      if (this.#running.has(order)) report(toMessage("progress", { ...progress, id }));
    };
    this.#running.set(order, cancel);
    let end: FromMod["order_result"];
    try {
      const context = { signal: cancel.signal, progress };
      end = { id, success: true, result: await this.#actions.run(action, parameters, context) };
    } catch (error) {
      end = cancel.signal.aborted && error instanceof Error && error.name === "AbortError"
        ? { id, success: false, cancelled: true }
        : { id, success: false, error: reasonOf(error) };
    }
    this.#running.delete(order);
    try {
      report(toMessage("order_result", end));
    } catch (cause) {
      const error = `It ran, but its result cannot be sent: ${reasonOf(cause)}.`;
      report(toMessage("order_result", { id, success: false, error }));
    }
  }

  #notify(message: Message): Promise<void> | undefined {
    this.#outbox.addNotice(message);
    return this.#send();
  }

  #send(due: "reading" | "heartbeat" = "reading"): Promise<void> | undefined {
    if (this.#due !== "heartbeat") this.#due = due;
    return this.#epoch ? this.#session.flush() : undefined;
  }

  /** State is read at the last moment and goes first, so that no result is ahead of it. */
  #collect(): Message[] {
    const due = this.#due;
    this.#due = undefined;
    try {
      return [...due ? this.#readState(due) : [], ...this.#outbox.take()];
    } catch (error) {
      // With no heartbeat the game counts as frozen, so no rule acts on the old state.
      this.#warn(`State cannot be sent: ${reasonOf(error)}`);
      return this.#sentState ? this.#outbox.take() : [];
    }
  }

  #readState(due: "reading" | "heartbeat"): Message[] {
    const state = readJson(writeJson(this.#options.state?.() ?? {}));
    const odd = Object.keys(state).find((name) => !fitsInPath(name));
    if (odd !== undefined) throw new Error(`no path can name "${odd}". Leave out . [ and ].`);
    const change = this.#sentState && difference(this.#sentState, state);
    const same = change && !change.remove.length && !Object.keys(change.patch).length;
    const messages = [
      ...change && (!same || due === "heartbeat") ? [toMessage("state_update", change)] : [],
      ...!change || this.#helloChanged ? [this.#hello(state)] : [],
    ];
    this.#sentState = state;
    this.#helloChanged = false;
    return messages;
  }

  #hello(state: Record<string, unknown>): Message {
    const { name, version, world, items, events, problems, stateNames } = this.#options;
    return toMessage("hello", {
      protocol: 1,
      name,
      version,
      world,
      items,
      events,
      problems,
      actions: this.#actions.declared,
      state_names: stateNames ?? Object.keys(state),
      state,
      running: [...this.#running.keys()],
    });
  }

  #warn(problem: string): void {
    if (problem !== this.#warned) (this.#options.warn ?? console.warn)(problem);
    this.#warned = problem;
  }
}

function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
