import type { Games } from "../../../core/games/games.ts";
import { type Dialect, eachLine, type Envelope } from "../envelope.ts";
import { Numbering } from "./numbering.ts";
import { Session } from "./session.ts";

/** The unchanged Casualties Unknown mod, over however many runs of the game. */
export class CasualtiesUnknown implements Dialect {
  #games: Games;
  #numbering = new Numbering();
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
    const sequence = this.#numbering.classify(envelope.seq);
    if (sequence === "restart") {
      session.end("the game restarted");
      this.#session = new Session(this.#games);
    }
    this.#session!.take(envelope, sequence);
  }

  #current(): Session {
    if (this.#session && !this.#session.ended) return this.#session;
    this.#numbering = new Numbering();
    return this.#session = new Session(this.#games);
  }
}
