import type { z } from "zod";
import { delay } from "../lib/async.ts";
import { TagalongError } from "../lib/errors.ts";
import type { Game, GameDescription } from "../core/games/game.ts";

/** Environment variables. */
export type Variables = Record<string, string>;

/** What a link that dials its game is given. */
export interface DialContext<Settings> {
  /** The game's name in config.jsonc. */
  name: string;
  settings: Settings;
  /** Tagalong's own, for protocols that ask for it. */
  version: string;
  /** Aborts when the entry is changed or removed, or the bridge shuts down. */
  signal: AbortSignal;
  /** Set if the entry has a `launch`: what `launchVariables` gave the last time, if anything. */
  launchedWith?: Variables;
  /**
   * Connects a game, under `name` unless it says otherwise. Watches of actions that it lacks are
   * left out, and the player's are added.
   */
  add(description: Omit<GameDescription, "name"> & { name?: string }): Game;
}

/** The default export of each folder in links/ whose mod listens rather than polls. */
export interface DialLink<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** The keys that its entry in config.jsonc takes, besides `link`, `watches` and `launch`. */
  settings: Shape;
  /** Finds a running game for `tagalong connect`, or throws an error that says where it looked. */
  discover(
    given: z.output<z.ZodObject<Shape>>,
    version: string,
  ): Promise<z.input<z.ZodObject<Shape>>>;
  /**
   * Makes one connection, and resolves once it has ended and Tagalong could exit without harm to
   * the game. Rejects if there is no game to reach.
   */
  connect(context: DialContext<z.output<z.ZodObject<Shape>>>): Promise<void>;
  /** For a mod that takes its port and token from whoever launches the game. */
  launchVariables?(name: string, settings: z.output<z.ZodObject<Shape>>): Variables;
}

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 2000;

/** Connects again and again until the signal aborts, so that either side can start first. */
export async function keepDialling(
  connect: () => Promise<void>,
  signal: AbortSignal,
  report: (problem: string | undefined) => void,
): Promise<void> {
  let pause = FIRST_RETRY_MS;
  while (!signal.aborted) {
    try {
      await connect();
      report(undefined);
      pause = FIRST_RETRY_MS;
    } catch (error) {
      report(TagalongError.from(error).message);
      pause = Math.min(pause * 2, LAST_RETRY_MS);
    }
    await delay(pause, signal).catch(() => {});
  }
}
