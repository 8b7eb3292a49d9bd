import type { Context } from "tagalong";
import { Cancellation } from "../../../core/orders/cancellation.ts";
import { TagalongError } from "../../../lib/errors.ts";
import type { Position } from "./catalogue.ts";
import type { Carried } from "./plan.ts";

export type Game = Context["game"];

export async function readBody(game: Game): Promise<{ position: Position; carried: Carried }> {
  const { position, inventory = [], dead } = await game.state({
    names: ["position", "inventory", "dead"],
  });
  if (position) return { position: position as Position, carried: inventory };
  const why = dead ? "The companion has died." : "There is no companion.";
  throw new Error(`${why} create_ai_player makes one.`);
}

/** Whether an order was cancelled only to make way for a rule. */
export const wasInterrupted = (error: unknown): boolean =>
  error instanceof Cancellation && error.madeWay;

/**
 * Why some work failed, if the world is the cause and another try may do better. A stop or a lost
 * game is thrown on.
 */
export async function setback(work: Promise<unknown>): Promise<Error | undefined> {
  try {
    await work;
  } catch (error) {
    const { code } = TagalongError.from(error);
    if (code === "game_refused" || code === "failed" || wasInterrupted(error)) {
      return error as Error;
    }
    throw error;
  }
}
