import type { Games } from "../../../core/games/games.ts";
import { type Dialect, eachLine, type Envelope } from "../envelope.ts";
import { Series } from "./series.ts";
import { Session } from "./session.ts";

/** The unchanged Casualties Unknown mod, over however many runs of the game. */
export class CasualtiesUnknown implements Dialect {
  #games: Games;
  #series = new Series();
  #session?: Session;
  #closed = false;

  constructor(games: Games) {
    this.#games = games;
  }

  poll(seconds: number, signal: AbortSignal): Promise<string> | string {
    return this.#closed ? "" : this.#current().poll(seconds, signal);
  }

  receive(body: string): string[] {
    if (this.#closed) return [];
    const skipped = eachLine(body, (envelope) => this.#take(envelope));
    for (const problem of skipped) this.#session?.game?.addLog("warning", `Skipped ${problem}`);
    return skipped;
  }

  async close(): Promise<void> {
    await this.#session?.leaveNoRules();
    this.#closed = true;
    this.#session?.end("the bridge shut down");
  }

  #take(envelope: Envelope): void {
    if (typeof envelope.seq !== "number") throw new Error('"seq" must be a number');
    const session = this.#current();
    const step = this.#series.follow(envelope.seq);
    if (step === "restart") {
      session.end("the game restarted");
      this.#session = new Session(this.#games);
    }
    this.#session!.take(envelope, step);
  }

  #current(): Session {
    if (this.#session && !this.#session.ended) return this.#session;
    this.#series = new Series();
    return this.#session = new Session(this.#games);
  }
}
