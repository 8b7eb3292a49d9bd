import { delay, within } from "../../lib/async.ts";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { Feed } from "../../lib/feed.ts";
import { Listeners } from "../../lib/listeners.ts";
import type { Store } from "../../lib/store.ts";
import type { Caller } from "../access/caller.ts";
import { visibleOrder } from "../access/fog.ts";
import type { Holds } from "../orders/holds.ts";
import type { Order, OrderRecord } from "../orders/order.ts";
import { StandingOwners } from "../orders/standing.ts";
import type { Happening } from "./events.ts";
import { Game, type GameDescription, type Surroundings } from "./game.ts";
import { Identities } from "./identities.ts";

/** The slowest mod tries again three seconds after losing its host. */
const RETURN_MS = 4000;

/** The connected games, and what has happened in them. */
export class Games implements Surroundings {
  readonly events: Feed<Happening> = new Feed();
  /** Every order that has ended. */
  readonly journal: Feed<OrderRecord> = new Feed();
  /** Told when a game comes, goes, freezes, thaws or takes a reading of state. */
  readonly changed: Listeners<[Game]> = new Listeners();
  readonly playerAsked: Listeners<["stop" | "resume", Game]> = new Listeners();
  /** Why a mod that is trying to connect cannot, under a key of its link's choosing. */
  readonly problems: Map<string, string> = new Map();
  readonly identities: Identities;
  readonly standingOwners: StandingOwners;
  /** Set when a game that no host has recorded may be running, and should be waited for too. */
  expectsAny = false;
  /** The games that the player has set up for `launch_game`. */
  launchable: string[] = [];
  #games = new Map<string, Game>();
  /** The games that the last host had, and that have not found this one yet. */
  #awaited: Set<string>;
  #awaitedUntil = performance.now() + RETURN_MS;
  #closed = false;

  constructor(store: Store, readonly holds: Holds) {
    this.identities = new Identities(store);
    this.standingOwners = new StandingOwners(store);
    this.#awaited = new Set(this.identities.connected);
  }

  get all(): Game[] {
    return [...this.#games.values()];
  }

  get(name: string): Game | undefined {
    return this.#games.get(name);
  }

  withIdentity(identity: string): Game | undefined {
    return this.#games.values().find((game) => game.identity === identity);
  }

  add(description: GameDescription): Game {
    const game = new Game(this, description, this.identities.admit(description, this.all));
    const { name, identity } = game;
    this.#games.set(name, game);
    this.#awaited.delete(identity);
    this.events.add({ type: "game_connected", game: name, data: { game: name } });
    this.changed.tell(game);
    return game;
  }

  /** For `Game.leave`, which links call instead. */
  remove(game: Game, why: string): void {
    this.#games.delete(game.name);
    if (!this.#closed) this.identities.left([game.identity]);
    this.events.add({ type: "game_left", game: game.name, data: { game: game.name, why } });
    this.changed.tell(game);
  }

  visibleTo(caller: Caller): Game[] {
    return this.all.filter(({ name }) => caller.seesGame(name));
  }

  /** The games that are not connected, and that this caller could start with `launch_game`. */
  launchableBy(caller: Caller): string[] {
    if (!caller.may("moderate") || !caller.seesCommand("launch_game")) return [];
    return this.launchable.filter((name) => caller.seesGame(name) && !this.get(name));
  }

  /** The game that a call would go to, if there is one, without tying the caller to it. */
  peek(caller: Caller, name?: string): Game | undefined {
    const chosen = name === undefined ? caller.chosen : { name, identity: undefined };
    if (!chosen) {
      const visible = this.visibleTo(caller);
      return visible.length === 1 ? visible[0] : undefined;
    }
    const game = chosen.identity ? this.withIdentity(chosen.identity) : this.get(chosen.name);
    return game && caller.seesGame(game.name) ? game : undefined;
  }

  /** The game that a call goes to. A caller stays with its first, even after that one has gone. */
  choose(caller: Caller, name?: string): Game {
    const game = this.peek(caller, name);
    if (!game) throw this.#noChoice(caller, name ?? caller.game);
    if (name === undefined) caller.chosen = { name: game.name, identity: game.identity };
    return game;
  }

  /** As `choose`, but a new host first gives games the time to find it. */
  async reach(caller: Caller, name?: string): Promise<Game> {
    // The first of two games to come back must not pass for the only one.
    const isOpenChoice = name === undefined && !caller.chosen;
    while (this.#isAwaiting()) {
      const mayBeSeveral = this.#awaited.size > 0 && this.#games.size > 0;
      if (this.peek(caller, name) && !(isOpenChoice && mayBeSeveral)) break;
      await delay(20);
    }
    return this.choose(caller, name);
  }

  /** Waits for the games of the last host, and hands over each one as it comes back. */
  async awaitReturns(greet: (game: Game) => void): Promise<void> {
    if (!this.#isAwaiting()) return;
    const met = new Set(this.all);
    const done = Promise.withResolvers<void>();
    const unsubscribe = this.changed.add((game) => {
      // Its running orders are known by its first reading.
      if (met.has(game) || !game.readings) return;
      met.add(game);
      greet(game);
      if (!this.#isAwaiting()) done.resolve();
    });
    await within(this.#awaitedUntil - performance.now(), done.promise).finally(unsubscribe);
  }

  /** An order by any id that it has had: the open one that carries it on, or else how it ended. */
  findOrder(caller: Caller, id: string): { open?: Order; record: OrderRecord } {
    const ended = this.journal.after(0);
    const first = ended.find((it) => it.id === id)?.resumes ?? id;
    const open = this.all.flatMap(({ queue }) => queue.orders)
      .find((it) => it.id === id || it.firstId === first);
    const record = open?.record ?? ended.findLast((it) => (it.resumes ?? it.id) === first);
    if (record && visibleOrder(caller, record)) return { open, record };
    const advice = "status lists the open orders, and get_journal those that have ended.";
    throw new TagalongError("bad_arguments", `No order has the id ${quote(id)}. ${advice}`);
  }

  orderEnded(order: Order): void {
    const { record, caller, action, successor } = order;
    this.journal.add(record);
    if (!order.yielding || order.status !== "cancelled" || caller.kind !== "agent") return;
    if (action.standing) return;
    const data = { order: record.id, why: record.error, resumes: successor !== undefined };
    this.events.add({ type: "order_interrupted", game: record.game, to: caller.agent, data });
  }

  /** The games that leave after this are only losing their host, and the next will expect them. */
  close(): void {
    if (performance.now() >= this.#awaitedUntil) this.identities.left([...this.#awaited]);
    this.#closed = true;
    this.identities.close();
    this.standingOwners.close();
  }

  #isAwaiting(): boolean {
    const lacksSome = this.#awaited.size > 0 || (this.expectsAny && !this.#games.size);
    return lacksSome && performance.now() < this.#awaitedUntil;
  }

  #noChoice(caller: Caller, wanted: string | undefined): TagalongError {
    const names = this.visibleTo(caller).map(({ name }) => name);
    const choices = `Connected: ${names.join(", ")}. Choose one with use_game {"name": …}.`;
    if (wanted === undefined && names.length) {
      return new TagalongError("several_games", `Several games are running. ${choices}`);
    }
    const wasThere = wanted === caller.game && caller.chosen?.identity !== undefined;
    const problem = wanted === undefined
      ? "No game is connected."
      : names.includes(wanted)
      ? `The world that you were in has gone, and ${quote(wanted)} may be another.`
      : `The game ${quote(wanted)} is not connected.${wasThere ? "" : didYouMean(wanted, names)}`;
    const advice = names.length ? choices : "Start the game with its mod, then try again.";
    const stopped = this.launchableBy(caller).join(", ");
    const launch = stopped && ` launch_game can start: ${stopped}.`;
    return new TagalongError("no_game", `${problem} ${advice}${launch}`);
  }
}
