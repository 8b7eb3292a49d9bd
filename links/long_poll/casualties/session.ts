import { within } from "../../../lib/async.ts";
import { quote, TagalongError } from "../../../lib/errors.ts";
import type { Game } from "../../../core/games/game.ts";
import type { Games } from "../../../core/games/games.ts";
import { isFields } from "../../../lib/json.ts";
import type { Envelope } from "../envelope.ts";
import { ACTIONS } from "./actions.ts";
import { ModRules } from "./in_game_rules.ts";
import { CasualtiesLink } from "./link.ts";
import type { Sequence } from "./numbering.ts";
import { Outbox } from "./outbox.ts";
import { MissingAnswer, Questions } from "./questions.ts";
import { EVENTS, Readings, STATE_NAMES } from "./readings.ts";
import { Slot } from "./slot.ts";
import { Terrain } from "./terrain.ts";
import { ACK, INTERRUPT, PERIODIC, read, RESULT } from "./wire.ts";

/** We hear from it every 3 s at least, so this much silence means frozen, or with no poll open, gone. */
const SILENCE_MS = 5000;
const CLEARING_MS = 500;

const NAME = "casualties-unknown";
const MISSES_OF_OLD_BUILD = 3;
const TOO_OLD = `${NAME}: this build of the CU-MCP-Bridge mod is too old, and never says how an ` +
  "order ended. Replace it with Tagalong's own mod, from the dashboard or with " +
  "`tagalong install-mod casualties`.";

/** One run of the game, from its mod's first request to this host until it goes away. */
export class Session {
  game?: Game;
  ended = false;
  #games: Games;
  #outbox = new Outbox(() => this.end("the game closed"));
  #questions = new Questions(this.#outbox);
  #readings = new Readings(this.#questions, (state) => this.game?.setState(state));
  #rules = new ModRules(this.#questions);
  #slot = new Slot(this.#outbox, this.#questions, () => this.game);
  #link = new CasualtiesLink(this.#slot, this.#readings, new Terrain(this.#questions), this.#rules);
  #postedAt = performance.now();
  #contactAt = performance.now();
  #asking = false;
  #twoCopies = false;
  /** How often the mod has answered our first ping but not the order before it. */
  #misses = 0;
  #watchdog = setInterval(() => this.#checkIn(), 1000);

  constructor(games: Games) {
    this.#games = games;
    this.#checkIn();
  }

  poll(seconds: number, signal: AbortSignal): Promise<string> {
    this.#contactAt = performance.now();
    return this.#outbox.poll(seconds, signal);
  }

  take({ type, data }: Envelope, sequence: Sequence): void {
    this.#postedAt = this.#contactAt = performance.now();
    this.game?.setFrozen(false);
    if (sequence === "several") return this.#refuseTwoCopies();
    if (sequence === "gap") this.#questions.forget();
    switch (type) {
      case "ack":
        return this.#takeAck(read(ACK, data).ack_seq);
      case "order_result":
        return this.#slot.settle(read(RESULT, data));
      case "state_update":
        return this.#takeState(data);
      case "interrupt":
        return this.#takeInterrupt(data);
      default:
        throw new Error(`unknown type ${quote(type)}`);
    }
  }

  /** The mod's rules would outlive the bridge, with no one left to stop them. */
  async leaveNoRules(): Promise<void> {
    if (this.game && !this.ended) await within(CLEARING_MS, this.#rules.clear());
  }

  end(why: string): void {
    this.ended = true;
    clearInterval(this.#watchdog);
    this.#games.problems.delete(NAME);
    this.game?.leave(why);
    this.#fail(new TagalongError("cancelled", `The game went away: ${why}.`), why);
    this.#outbox.release();
  }

  #fail(error: TagalongError, why: string): void {
    this.#slot.close(error, why);
    this.#questions.close(error);
  }

  /** A poll does not say whose it is, so anything sent could reach either game. */
  #refuseTwoCopies(): void {
    this.#twoCopies = true;
    const why = "two copies of Casualties Unknown are using this port";
    const advice = "Close one, or give it another http_url.";
    this.#fail(new TagalongError("several_games", `Nothing is sent while ${why}. ${advice}`), why);
    if (!this.game) this.#connect();
  }

  #takeAck(seq: number): void {
    // Zero is the heartbeat, or an order's acceptance.
    if (seq === 0) this.#slot.timePassed();
    else this.#questions.acknowledge(seq);
  }

  #takeState(data: unknown): void {
    const isAnswer = isFields(data) && ("query_x" in data || "search_result" in data);
    if (isAnswer) return this.#questions.answer(data);
    this.#slot.timePassed();
    this.#readings.takePeriodic(read(PERIODIC, data));
  }

  #takeInterrupt(data: unknown): void {
    if (!this.game) return;
    const event = this.#readings.takeInterrupt(read(INTERRUPT, data));
    if (!event) return;
    this.game.emit("interrupt", event);
    if (event.reason === "player_dead" && event.body === "companion") {
      this.game.emit("interrupt", { ...event, reason: "died" });
    }
  }

  #checkIn(): void {
    const now = performance.now();
    if (this.#outbox.polling) this.#contactAt = now;
    if (now - this.#contactAt > SILENCE_MS) return this.end("the game stopped answering");
    if (this.#twoCopies || this.#games.problems.has(NAME)) return;
    if (now - this.#postedAt > SILENCE_MS) this.game?.setFrozen(true);
    if (this.#asking) return;
    this.#asking = true;
    this.#askAgain()
      .catch((error) => {
        if (error instanceof TagalongError) return;
        this.game?.addLog("warning", `Cannot read state: ${error.message}`);
      })
      .finally(() => this.#asking = false);
  }

  /** The mod volunteers little and may lose any message, so what matters is asked for again. */
  async #askAgain(): Promise<void> {
    // A frozen game keeps whatever it is sent for later, so it gets a ping and no more.
    if (this.game?.status === "frozen") return void await this.#questions.ask([]);
    if (!this.game) return await this.#greet();
    await Promise.all([this.#slot.check(), this.#readings.topUp(), this.#rules.deliver()]);
  }

  async #greet(): Promise<void> {
    const probe = this.#slot.check().catch((error) => {
      if (error instanceof MissingAnswer && ++this.#misses === MISSES_OF_OLD_BUILD) {
        this.#games.problems.set(NAME, TOO_OLD);
      }
      throw error;
    });
    await Promise.all([probe, this.#readings.refresh()]);
    if (!this.game && !this.ended) this.#connect();
  }

  #connect(): void {
    this.game = this.#games.add({
      name: NAME,
      link: this.#link,
      actions: ACTIONS,
      stateNames: STATE_NAMES,
      events: EVENTS,
      // It looks for items in the wrong place, so no rule on one could work.
      items: [],
      // Two of the mod's own reports, should our questions go unanswered.
      staleAfter: 6,
    });
    this.game.queue.busy = this.#slot.taken;
    this.game.setState(this.#readings.state);
    this.#rules.claim();
  }
}
