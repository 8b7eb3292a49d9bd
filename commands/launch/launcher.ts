import type { Caller } from "../../core/access/caller.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";

/** What a caller picks among the ways to start a game that the player has written down. */
export interface LaunchChoices {
  profile?: string;
  inputs?: Fields;
}

/** One of the `games` of config.jsonc. */
export interface ListedGame {
  name: string;
  link: string;
  settings: Fields;
  connected: boolean;
  /** The profiles and inputs, if it can be launched. */
  launch?: Fields;
}

/** Starts and stops the games that the player has configured. Each answers with what happened. */
export interface Launcher {
  /** The games whose entries say how to start them. */
  readonly launchable: string[];
  /** Those that have no mistake in them. */
  entries(): Promise<ListedGame[]>;
  /** The games that are not connected, after a short wait for those not yet tried. */
  absent(): Promise<string[]>;
  launch(name: string, choices: LaunchChoices, signal: AbortSignal): Promise<string>;
  stop(name: string, force: boolean): Promise<string>;
}

/** The game that a call means: the one it names or stays with, else the only launchable one. */
export function gameMeant({ launchable }: Launcher, caller: Caller, named = caller.game): string {
  const choices = launchable.filter((name) => caller.seesGame(name));
  const name = named ?? (choices.length === 1 ? choices[0] : undefined);
  if (name !== undefined && choices.includes(name)) return name;
  if (!choices.length) {
    const advice = 'The player can start it, or give its entry in config.jsonc a "launch".';
    throw new TagalongError(
      "unsupported",
      `No game is set up to be launched or stopped. ${advice}`,
    );
  }
  const cause = name === undefined ? "Name a game." : `${quote(name)} cannot be launched.`;
  const advice = `Games with a "launch" in config.jsonc: ${choices.join(", ")}.`;
  throw new TagalongError("bad_arguments", `${cause} ${advice}`);
}
