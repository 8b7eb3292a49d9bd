import { within } from "../../../lib/async.ts";
import { Listeners } from "../../../lib/listeners.ts";
import { quote } from "../../../lib/errors.ts";
import type { Game } from "../../../core/games/game.ts";
import type { Games } from "../../../core/games/games.ts";
import { nestsDeeperThan } from "../../../lib/json.ts";
import { LIMITS } from "../../../lib/limits.ts";
import { describeProblem } from "../../../lib/validate.ts";
import { type Dialect, eachLine, type Envelope } from "../envelope.ts";
import { NativeLink } from "./orders.ts";
import { Outbox } from "./outbox.ts";
import { nextState, toActions, toDeclarations } from "./reading.ts";
import { FROM_MOD, type FromMod } from "./wire.ts";

/** A mod reports every second, so this much silence means frozen, or with no poll open, gone. */
const SILENCE_MS = 5000;
/** A live mod that has lost its poll opens another within a second. */
const REPOLL_MS = 1500;

/** One run of one native mod, from its first request to this host until it goes away. */
export class NativeSession implements Dialect {
  readonly epoch: string = crypto.randomUUID().slice(0, 8);
  readonly outbox: Outbox = new Outbox();
  game?: Game;
  #games: Games;
  #onEnd: (game?: Game) => void;
  #contacted = new Listeners();
  #link = new NativeLink(this.outbox);
  #lastSeq = 0;
  /** Characters received since the state was last measured. */
  #unmeasured = 0;
  #ended = false;
  #postedAt = performance.now();
  #contactAt = performance.now();
  #watchdog = setInterval(() => this.#checkSilence(), 1000);

  constructor(games: Games, readonly run: string, onEnd: (game?: Game) => void) {
    this.#games = games;
    this.#onEnd = onEnd;
  }

  /** Whether the game has probably crashed, though it is too early to call it gone. */
  get seemsDead(): boolean {
    const { cut, polling } = this.outbox;
    return cut || (!polling && performance.now() - this.#contactAt > REPOLL_MS);
  }

  /** Whether the mod is still there. One that reloads can leave its old poll open. */
  async answers(): Promise<boolean> {
    const contact = Promise.withResolvers<true>();
    const unsubscribe = this.#contacted.add(() => contact.resolve(true));
    this.outbox.release();
    return await within(REPOLL_MS, contact.promise).finally(unsubscribe) ?? false;
  }

  poll(seconds: number, signal: AbortSignal): Promise<string> | string {
    this.#contactAt = performance.now();
    this.#contacted.tell();
    return this.outbox.poll(seconds, signal);
  }

  receive(body: string): string[] {
    this.#postedAt = this.#contactAt = performance.now();
    this.#contacted.tell();
    this.game?.setFrozen(false);
    const skipped = eachLine(body, (it) => this.#take(it), (line) => this.#link.skipped(line));
    for (const problem of skipped) this.game?.addLog("warning", `Skipped ${problem}`);
    this.#boundState(body.length);
    return skipped;
  }

  end(why: string): void {
    this.#ended = true;
    clearInterval(this.#watchdog);
    const { game } = this;
    game?.leave(why);
    this.game = undefined;
    this.#link.close(why);
    this.outbox.release();
    this.#onEnd(game);
  }

  #take({ type, seq, data }: Envelope): void {
    if (typeof seq !== "number") throw new Error('"seq" must be a number');
    if (seq <= this.#lastSeq || this.#ended) return;
    this.#lastSeq = seq;
    if (!Object.hasOwn(FROM_MOD, type)) throw new Error(`unknown type ${quote(type)}`);
    this.#handle(type as keyof FromMod, data ?? {});
  }

  #handle<Type extends keyof FromMod>(type: Type, raw: unknown): void {
    if (nestsDeeperThan(raw, LIMITS.nesting)) throw new Error(`nested over ${LIMITS.nesting} deep`);
    const { data, error } = FROM_MOD[type].safeParse(raw);
    if (error) throw new Error(`${type}: ${describeProblem(error.issues[0])}`);
    if (!this.game && type !== "hello") throw new Error(`${type} came before hello`);
    this.#handlers[type](data as FromMod[Type], this.game!);
  }

  #handlers: { [Type in keyof FromMod]: (data: FromMod[Type], game: Game) => void } = {
    hello: (hello) => this.#greet(hello),
    state_update: (update, game) => game.setState(nextState(game.state, update)),
    progress: (progress) => this.#link.progress(progress),
    order_result: (result) => this.#link.settle(result),
    event: ({ name, data }, game) => game.emit(name, data ?? {}),
    log: ({ level, message }, game) => {
      game.addLog(level, message);
      if (level === "fatal") game.raiseAttention(message);
    },
    player_command: ({ command }, game) => game.askAsPlayer(command),
    bye: () => this.end("the game closed"),
  };

  #greet(hello: FromMod["hello"]): void {
    if (this.game) {
      Object.assign(this.game, toDeclarations(hello));
      this.game.actions = toActions(hello);
      return;
    }
    this.game = this.#games.add({
      name: hello.name,
      run: this.run,
      link: this.#link,
      actions: toActions(hello),
      stateNames: hello.state_names ?? [],
      world: hello.world ?? undefined,
      ...toDeclarations(hello),
    });
    // Adopted orders need the state, for their body, and must be in place before rules see it.
    this.game.state = nextState({}, { patch: hello.state });
    for (const order of hello.running ?? []) this.#link.adopt(this.game, order);
    this.game.setState(this.game.state);
  }

  /** Patches add up without end if a mod never removes. A new epoch asks for its true state. */
  #boundState(received: number): void {
    if ((this.#unmeasured += received) < LIMITS.stateLength || !this.game) return;
    this.#unmeasured = 0;
    if (JSON.stringify(this.game.state).length <= LIMITS.stateLength) return;
    this.end(`its state grew past ${LIMITS.stateLength} characters`);
  }

  #checkSilence(): void {
    const now = performance.now();
    if (this.outbox.polling) this.#contactAt = now;
    if (now - this.#contactAt > SILENCE_MS) this.end("the game stopped answering");
    else if (now - this.#postedAt > SILENCE_MS) this.game?.setFrozen(true);
  }
}
