import { delay } from "../../lib/async.ts";
import type { Game } from "../../core/games/game.ts";
import { type Access, turnedAway } from "./access.ts";
import type { Envelope } from "./http.ts";

const EVERY_MS = 1000;
const STILL_BEFORE_FROZEN = 2;

/**
 * The mod pushes nothing and keeps no connection, so only its frame count shows whether the game
 * runs, hangs or has been restarted. Resolves with the reason once the game has gone.
 */
export async function followPulse(
  game: Game,
  access: Access,
  { signal, onFrame }: { signal: AbortSignal; onFrame(): void },
): Promise<string> {
  let last: number | undefined;
  let still = 0;
  while (!signal.aborted) {
    // No answer, like no free slot, shows no new frame.
    const { tick = last, error, closed } = await access.get("/health")
      .catch(({ code }): Envelope => ({ closed: code === "no_game" }));
    if (closed) return "it has closed";
    if (error && error.code !== "BUSY") return turnedAway({ error }).message;
    if (Number(tick) < last!) return "it was restarted";
    if (Number(tick) > last!) onFrame();
    still = tick === last ? still + 1 : 0;
    last = tick as number | undefined;
    game.setFrozen(still >= STILL_BEFORE_FROZEN);
    await delay(EVERY_MS, signal).catch(() => {});
  }
  return "Tagalong disconnected";
}
