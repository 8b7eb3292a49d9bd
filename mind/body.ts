import { Caller, type Rights } from "../core/access/caller.ts";
import { seesGameWords, visibleState } from "../core/access/fog.ts";
import { createContext } from "../core/calls/context.ts";
import type { Core } from "../core/core.ts";
import type { Game } from "../core/games/game.ts";
import type { Progress } from "../core/orders/order.ts";
import { within } from "../lib/async.ts";
import type { Fields } from "../lib/json.ts";
import type { Task } from "./reply.ts";
import { MIND } from "./settings.ts";

/** The world of a mind that is spoken to while no game is connected. */
export const NOWHERE = "";

/** How the mind looks, speaks and acts in one world: as an agent, through dispatch. */
export class Body {
  #core: Core;
  #rights: () => Rights;
  #caller: Caller;

  constructor(core: Core, readonly world: string, rights: () => Rights) {
    this.#core = core;
    this.#rights = rights;
    this.#caller = Caller.agent(MIND, rights());
  }

  get game(): Game | undefined {
    return this.#core.games.withIdentity(this.world);
  }

  /** With the rights that the config gives it now, and tied to this world alone. */
  get caller(): Caller {
    this.#caller.rights = this.#rights();
    this.#caller.chosen = { name: this.game?.name ?? this.world, identity: this.world };
    return this.#caller;
  }

  get stopped(): boolean {
    return this.#core.holds.stopped(this.game);
  }

  /** Whether there is something to look at: a game that has just connected has no state yet. */
  get ready(): boolean {
    const { game } = this;
    return this.world === NOWHERE ||
      Boolean(game && (game.readings || !game.stateNames.length || game.watches.names.length));
  }

  /** What the model should know about why the body acts, or cannot. */
  get circumstances(): string[] {
    const { game } = this;
    if (!game) return ["You are in no game, and can only talk. Ask the player to speak in one."];
    const standing = game.queue.orders
      .find(({ action, caller }) => action.standing && (caller.agent ?? MIND) === MIND);
    const { position, dead } = visibleState(this.caller, game.state);
    const hasNoBody = dead === true || !position && seesGameWords(this.caller);
    return [
      hasNoBody && game.findAction("create_ai_player")
        ? "You have no body: begin any job with create_ai_player."
        : [],
      standing ? `Between jobs you ${standing.action.name}, until you stop.` : [],
      this.stopped ? "The player pressed Stop: only look and talk until they press Resume." : [],
      game.status === "frozen" ? "The game is paused. Work begins when it runs again." : [],
    ].flat();
  }

  async state(signal: AbortSignal): Promise<Fields | undefined> {
    const { caller, game } = this;
    if (!game || !caller.seesCommand("get_game_state")) return undefined;
    const reading = createContext(this.#core, { caller, signal }).game.state();
    return await within(3000, reading.catch(() => undefined));
  }

  /** Players pause the game to type on the dashboard, so a task waits until it runs again. */
  async run(task: Task, signal: AbortSignal, progress?: (it: Progress) => void): Promise<unknown> {
    const { calls, commands } = this.#core;
    const needsGame = this.game?.findAction(task.name) ||
      commands.get(task.name, this.game)?.requires;
    if (needsGame && this.game?.status === "frozen") {
      progress?.({ message: "waiting for the game to be unpaused" });
      await this.#unpaused(signal);
    }
    return await calls.start(task.name, task.args, { caller: this.caller, signal, progress })
      .result;
  }

  /** In the game's chat or, failing that, on the dashboard. */
  async say(message: string): Promise<void> {
    const { calls, games } = this.#core;
    const onDashboard = (): void => {
      const data = { from: MIND, to: "player", content: message };
      games.events.add({ type: "message", to: "player", data });
    };
    if (!this.game?.findAction("say")) return onDashboard();
    const said = calls.start("say", { message }, { caller: this.caller }).result;
    await within(2000, said.catch(onDashboard));
  }

  async #unpaused(signal: AbortSignal): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const remove = this.#core.games.changed.add(() => this.game?.status !== "frozen" && resolve(0));
    signal.addEventListener("abort", resolve, { once: true });
    await promise.finally(remove);
    signal.throwIfAborted();
  }
}
