import { Caller } from "../access/caller.ts";
import { clip, didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { Feed } from "../../lib/feed.ts";
import type { Listeners } from "../../lib/listeners.ts";
import type { Holds } from "../orders/holds.ts";
import type { StandingOwners } from "../orders/standing.ts";
import type { Happening } from "./events.ts";
import type { Arrival, Named } from "./identities.ts";
import { forgivingItems } from "./item_names.ts";
import type { State } from "../api.ts";
import type { Fields } from "../../lib/json.ts";
import { Lease } from "../access/lease.ts";
import { LIMITS } from "../../lib/limits.ts";
import type { Link, Watch } from "./link.ts";
import type { Action } from "./action.ts";
import { Order } from "../orders/order.ts";
import { Queue } from "../orders/queue.ts";
import { removePath } from "./state.ts";
import { readArguments, type Reader, schemaReader } from "../../lib/validate.ts";
import { Watches } from "./watches.ts";

export interface GameDescription extends Arrival {
  link: Link;
  actions: Action[];
  /** The top-level names that its state can have, besides its watches. */
  stateNames?: readonly string[];
  /** Seconds after which its state is too old to act on; 5 by default. */
  staleAfter?: number;
  watches?: Record<string, Watch>;
  /** Every item that it has, if it can tell. */
  items?: readonly string[];
  /** Every event that it sends, if it can tell. Interrupts are listed as "interrupt:REASON". */
  events?: readonly string[];
  problems?: readonly string[];
}

/** What a game needs from the list of all games. */
export interface Surroundings {
  readonly events: Feed<Happening>;
  readonly changed: Listeners<[Game]>;
  readonly playerAsked: Listeners<["stop" | "resume", Game]>;
  readonly holds: Holds;
  readonly standingOwners: StandingOwners;
  get(name: string): Game | undefined;
  remove(game: Game, why: string): void;
  orderEnded(order: Order): void;
}

/** A severe fault that blocks changes until someone acknowledges it. */
export interface Attention {
  id: string;
  summary: string;
  count: number;
}

/** One connected game. Its link writes to it; callers reach it through dispatch. */
export class Game {
  readonly name: string;
  /** The name that its mod gave, without the number of a second game. */
  readonly baseName: string;
  /** Follows this world through a reload, a restart and a takeover. */
  readonly identity: string;
  readonly world?: string;
  readonly link: Link;
  readonly stateNames: readonly string[];
  items?: readonly string[];
  events?: readonly string[];
  readonly queue: Queue;
  readonly watches: Watches;
  readonly lease: Lease = new Lease(() => this.queue.advance());
  readonly log: Feed<{ level: string; message: string }> = new Feed();
  state: Fields = {};
  /** How many readings of state have arrived. */
  readings = 0;
  attention?: Attention;
  /** What its mod or link knows to be wrong with it, for `status`, `doctor` and the dashboard. */
  problems: readonly string[];
  #games: Surroundings;
  #actions = new Map<string, Action>();
  #readers = new WeakMap<Action, Reader<Fields>>();
  #status: "ready" | "frozen" | "gone" = "ready";
  #watchFaults = new Map<string, string>();
  #staleAfter: number;
  #readAt = -Infinity;

  constructor(games: Surroundings, description: GameDescription, { name, identity }: Named) {
    this.#games = games;
    this.name = name;
    this.baseName = description.name;
    this.identity = identity;
    this.world = description.world;
    this.link = description.link;
    this.items = description.items;
    this.events = description.events;
    this.problems = description.problems ?? [];
    this.actions = description.actions;
    this.#staleAfter = description.staleAfter ?? 5;
    this.watches = new Watches(description.watches ?? {}, {
      read: (name, watch) => this.#readWatch(name, watch),
      forget: (name) => this.state = removePath(this.state, [name]),
    });
    this.stateNames = [...description.stateNames ?? [], ...this.watches.names];
    this.queue = new Queue({
      send: (order) => this.link.send(order),
      body: () => this.state.body,
      holdsBack: (order) => this.lease.holdsBack(order.caller),
      ended: (order) => games.orderEnded(order),
    });
  }

  get status(): "ready" | "frozen" | "gone" {
    return this.#status;
  }

  /** Seconds since the last reading of state. */
  get age(): number {
    return (performance.now() - this.#readAt) / 1000;
  }

  get stale(): boolean {
    return this.#status !== "ready" || this.age > this.#staleAfter;
  }

  get actions(): Action[] {
    return [...this.#actions.values()];
  }

  set actions(actions: Action[]) {
    this.#actions = new Map(actions.map((action) => [action.name, action]));
    if (this.#games.get(this.name) === this) this.#games.changed.tell(this);
  }

  findAction(name: string): Action | undefined {
    return this.#actions.get(name) ?? this.#actions.values().find(({ alias }) => alias === name);
  }

  /** The action with its converted parameters, or an error that says what is wrong. */
  prepare(name: string, parameters: unknown): { action: Action; parameters: Fields } {
    const action = this.findAction(name);
    if (!action) {
      const hint = didYouMean(name, this.#actions.keys()) || " list_commands shows what it can.";
      throw new TagalongError("unsupported", `${this.name} cannot do ${quote(name)}.${hint}`);
    }
    return { action, parameters: readArguments(this.readerOf(action), name, parameters) };
  }

  /** What converts and validates an action's parameters. */
  readerOf(action: Action): Reader<Fields> {
    return this.#readers.getOrInsertComputed(
      action,
      () => forgivingItems(schemaReader(action.schema), () => this.#itemNames()),
    );
  }

  /** Takes over an order that an earlier host left running, so that it can be awaited or stopped. */
  adopt(id: string, name: string, parameters: Fields): void {
    const { holds, standingOwners } = this.#games;
    let action = this.findAction(name) ?? { name, description: "", schema: {} };
    // It is running already, and its result would be lost while it waited behind another.
    if (this.queue.orders.some((it) => !it.action.readOnly && !it.action.concurrent)) {
      action = { ...action, concurrent: true, resumable: false, standing: false };
    }
    const caller = standingOwners.of(this.identity, name);
    const order = this.queue.place({ game: this.name, action, parameters, caller }, id);
    // The stop may have come while the game was out of reach.
    if (holds.stopped(this) && !action.readOnly) this.queue.cancel(order, "the player stopped it");
  }

  /** Runs a read-only action around the queue, so that polling does not flush the journal. */
  async poll(action: string, parameters?: unknown): Promise<unknown> {
    const request = { ...this.prepare(action, parameters), game: this.name, caller: WATCHER };
    if (!request.action.readOnly) throw new Error(`${action} is not read-only`);
    return await this.link.send(new Order(request));
  }

  /** Takes a new reading. The old state object must be left as it was. */
  setState(state: Fields): void {
    const switched = state.body !== this.state.body && this.state.body !== undefined;
    // An order placed before the game said whom it concerns is for whoever that turns out to be.
    if (this.state.body === undefined) {
      for (const it of this.queue.orders) {
        it.body ??= state.body;
      }
    }
    this.state = state;
    this.readings++;
    this.#readAt = performance.now();
    if (switched) this.emit("body_switched");
    this.queue.advance();
    this.#games.changed.tell(this);
  }

  /** Frozen: the process is there, but its frames are not running. */
  setFrozen(frozen: boolean): void {
    if (this.#status !== (frozen ? "ready" : "frozen")) return;
    this.#status = frozen ? "frozen" : "ready";
    this.#announce(frozen ? "game_frozen" : "game_resumed");
    this.#games.changed.tell(this);
  }

  /** Reports an event in the game's own words. Of oversized data, only the start is kept. */
  emit(type: string, data: Fields = {}): void {
    const json = JSON.stringify(data);
    if (json.length > LIMITS.eventLength) data = { cut: clip(json, 2000) };
    this.#games.events.add({ type, game: this.name, data, fromGame: true });
  }

  addLog(level: string, message: string): void {
    this.log.add({ level, message: clip(message, 2000) });
  }

  /** Opens attention. Without an `id` from the mod, later faults merge into the open one. */
  raiseAttention(
    summary: string,
    id = this.attention?.id ?? `a${this.#games.events.latest}`,
  ): void {
    const count = this.attention?.id === id ? this.attention.count + 1 : 1;
    this.attention = { id, summary: clip(summary, 500), count };
    if (count === 1) this.emit("attention", { id, summary: this.attention.summary });
  }

  /** Passes on a chat command of the game's owner, which counts as the player's. */
  askAsPlayer(command: "stop" | "resume"): void {
    this.#games.playerAsked.tell(command, this);
  }

  /** Called by the link when the game has gone. */
  leave(why: string): void {
    if (this.#status === "gone") return;
    this.#status = "gone";
    this.watches.close();
    this.lease.end();
    const message = `${this.name} went away before the order was sent: ${why}.`;
    this.queue.close(new TagalongError("cancelled", message));
    this.#games.remove(this, why);
  }

  #itemNames(): string[] {
    const { inventory } = this.state as State;
    const carried = Array.isArray(inventory) ? inventory.map((stack) => String(stack?.item)) : [];
    return [...carried, ...this.items ?? []];
  }

  #announce(type: string): void {
    this.#games.events.add({ type, game: this.name, data: {} });
  }

  async #readWatch(name: string, { action, parameters }: Watch): Promise<void> {
    if (this.#status !== "ready") return;
    try {
      const value = await this.poll(action, parameters);
      this.#watchFaults.delete(name);
      this.setState({ ...this.state, [name]: value });
    } catch (error) {
      this.state = removePath(this.state, [name]);
      const message = `Cannot read ${name}: ${TagalongError.from(error).message}`;
      // Once, or a watch that keeps failing would flush the log.
      if (this.#watchFaults.get(name) !== message) this.addLog("warning", message);
      this.#watchFaults.set(name, message);
    }
  }
}

const WATCHER = Caller.player();
