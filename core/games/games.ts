import { delay } from "../../lib/async.ts";
import type { Caller } from "../access/caller.ts";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import type { Happening } from "./events.ts";
import { Feed } from "../../lib/feed.ts";
import { Game, type GameDescription } from "./game.ts";
import { Listeners } from "../../lib/listeners.ts";
import type { Order, OrderRecord } from "../orders/order.ts";

/** The connected games, and what has happened in them. */
export class Games {
  readonly events: Feed<Happening> = new Feed();
  /** Every order that has ended. */
  readonly journal: Feed<OrderRecord> = new Feed();
  /** Told when a game comes, goes, freezes, thaws or takes a reading of state. */
  readonly changed: Listeners<[Game]> = new Listeners();
  readonly playerAsked: Listeners<["stop" | "resume"]> = new Listeners();
  /** Why a mod that is trying to connect cannot, under a key of its link's choosing. */
  readonly problems: Map<string, string> = new Map();
  #games = new Map<string, Game>();
  #expectedUntil = 0;

  /** `stopped` says whether a stop that covers everyone is in force. */
  constructor(readonly stopped: () => boolean = () => false) {}

  get all(): Game[] {
    return [...this.#games.values()];
  }

  get(name: string): Game | undefined {
    return this.#games.get(name);
  }

  /** Connects a game. A second one of the same name is numbered: `luanti`, `luanti-2`. */
  add(description: GameDescription): Game {
    let { name } = description;
    for (let n = 2; this.#games.has(name); n++) name = `${description.name}-${n}`;
    const game = new Game(this, { ...description, name });
    this.#games.set(name, game);
    this.events.add({ type: "game_connected", game: name, data: { game: name } });
    this.changed.tell(game);
    return game;
  }

  /** For `Game.leave`, which links call instead. */
  remove(game: Game, why: string): void {
    this.#games.delete(game.name);
    this.events.add({ type: "game_left", game: game.name, data: { game: game.name, why } });
    this.changed.tell(game);
  }

  visibleTo(caller: Caller): Game[] {
    return this.all.filter(({ name }) => caller.seesGame(name));
  }

  /** The game that a call would go to, if there is one, without tying the caller to it. */
  peek(caller: Caller, name = caller.game): Game | undefined {
    if (name !== undefined) return caller.seesGame(name) ? this.#games.get(name) : undefined;
    const visible = this.visibleTo(caller);
    return visible.length === 1 ? visible[0] : undefined;
  }

  /** The game that a call goes to. A caller stays with its first, even after that one has gone. */
  choose(caller: Caller, name?: string): Game {
    const game = this.peek(caller, name);
    if (!game) throw this.#noChoice(caller, name ?? caller.game);
    if (name === undefined) caller.game = game.name;
    return game;
  }

  /** Gives games that were connected to an earlier host this long to find this one. */
  expect(seconds: number): void {
    this.#expectedUntil = performance.now() + seconds * 1000;
  }

  /** As `choose`, but first waits for a game that is expected. */
  async reach(caller: Caller, name?: string): Promise<Game> {
    while (!this.peek(caller, name) && performance.now() < this.#expectedUntil) await delay(20);
    return this.choose(caller, name);
  }

  orderEnded(order: Order): void {
    const { record, caller, action, successor } = order;
    this.journal.add(record);
    if (!order.yielding || order.status !== "cancelled" || caller.kind !== "agent") return;
    if (action.standing) return;
    const data = { order: record.id, why: record.error, resumes: successor !== undefined };
    this.events.add({ type: "order_interrupted", game: record.game, to: caller.agent, data });
  }

  #noChoice(caller: Caller, wanted: string | undefined): TagalongError {
    const names = this.visibleTo(caller).map(({ name }) => name);
    const choices = `Connected: ${names.join(", ")}. Choose one with use_game.`;
    if (wanted === undefined && names.length) {
      return new TagalongError("several_games", `Several games are running. ${choices}`);
    }
    const problem = wanted === undefined
      ? "No game is connected."
      : `The game ${quote(wanted)} is not connected.${didYouMean(wanted, names)}`;
    const advice = names.length ? choices : "Start the game with its mod, then try again.";
    return new TagalongError("no_game", `${problem} ${advice}`);
  }
}
