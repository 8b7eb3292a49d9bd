import type { Games } from "../../../core/games.ts";
import { type Dialect, eachLine } from "../envelope.ts";
import { HeldPoll } from "../held_poll.ts";

/** The unchanged Casualties Unknown mod. So far its polls are held and its lines only checked. */
export class CasualtiesUnknown implements Dialect {
  #poll?: HeldPoll;

  constructor(readonly games: Games) {}

  poll(seconds: number, signal: AbortSignal): Promise<string> {
    return (this.#poll = new HeldPoll(seconds, signal)).reply;
  }

  receive(body: string): string[] {
    return eachLine(body, () => {});
  }

  close(): Promise<void> {
    return Promise.resolve(this.#poll?.answer(""));
  }
}
