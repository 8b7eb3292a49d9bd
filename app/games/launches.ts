import { stat } from "node:fs/promises";
import { z } from "zod";
import type { LaunchChoices } from "../../commands/launch/launcher.ts";
import { delay } from "../../lib/async.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { isFields } from "../../lib/json.ts";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";
import type { Variables } from "../../links/dial.ts";
import type { Launch, Program } from "./launch_settings.ts";
import type { Process, Started } from "./processes.ts";

/** A heavily modded game takes minutes to load. */
const START_SECONDS = 300;
const STOP_SECONDS = 15;
/** A stop program may report a failure although the game is already closing. */
const FAILED_STOP_SECONDS = 1;
const POLL_MS = 100;

export interface Launchable {
  name: string;
  launch: Launch;
  /** What the mod should be told this time. */
  variables(): Variables;
  connected(): boolean;
}

const LAST_LAUNCH = z.object({
  variables: z.record(z.string(), z.string()),
  process: z.custom<Process>(isFields).optional(),
  profile: z.string().optional(),
});

const STORED = z.object({ games: z.record(z.string(), LAST_LAUNCH).default({}) });

type LastLaunch = z.output<typeof LAST_LAUNCH>;

/** Starts and stops games. A game outlives its host, so what the next host needs is stored. */
export class Launches {
  #file: StoredFile<z.output<typeof STORED>>;
  #underWay = new Set<string>();

  constructor(store: Store) {
    this.#file = new StoredFile(store, "launches", { shape: STORED });
  }

  get problem(): string | undefined {
    return this.#file.problem;
  }

  variablesOf(name: string): Variables {
    return this.#last(name)?.variables ?? {};
  }

  async start(game: Launchable, choices: LaunchChoices, signal: AbortSignal): Promise<string> {
    const { name, launch } = game;
    const started = await this.#alone(name, async ({ isRunning, start }) => {
      const program = (await import("./launch_program.ts")).programFor(launch, choices);
      if (game.connected() || await isRunning(this.#last(name)?.process)) {
        return refuseChoices(name, choices);
      }
      await checkFolder(program);
      const profile = choices.profile ?? launch.default_profile;
      const variables = launch.command ? game.variables() : {};
      // Saved first: a game started with a token that nobody knows could never be reached.
      this.#file.write(this.#with(name, { variables, profile }));
      const started = await start(program, variables);
      // What opens a store's address may become that store, which stop_game must leave alone.
      const process = launch.command ? started.process : undefined;
      this.#file.keep(this.#with(name, { variables, profile, process }));
      return started;
    });
    await waitUntil(START_SECONDS, () => game.connected() || !!started?.failure(), signal);
    if (game.connected()) return `${name} is ${started ? "" : "already "}running and connected.`;
    const failure = started?.failure();
    if (failure) {
      throw new TagalongError("failed", `${name} ended before it connected: ${failure}.`);
    }
    const advice = "It may still be loading; status says what stands in the way.";
    throw new TagalongError(
      "timeout",
      `${name} has not connected in ${START_SECONDS} s. ${advice}`,
    );
  }

  stop({ name, launch, connected }: Launchable, force: boolean): Promise<string> {
    return this.#alone(name, async ({ end, isRunning, start }) => {
      const { process, profile } = this.#last(name) ?? {};
      const stop = (profile && launch.profiles[profile]?.stop) || launch.stop;
      const ours = await isRunning(process);
      if (!ours && !connected()) return `${name} is not connected, and no launch of it is running.`;
      let stopper: Started | undefined;
      if (stop && !(force && ours)) {
        await checkFolder(stop);
        stopper = await start(stop);
      } else if (ours) await end(process!, force);
      else {
        const advice = 'The player can close it, or give its "launch" in config.jsonc a "stop".';
        throw new TagalongError("unsupported", `Tagalong did not start this ${name}. ${advice}`);
      }
      const isGone = async (): Promise<boolean> => !connected() && !await isRunning(process);
      await waitUntil(STOP_SECONDS, () => !!stopper?.failure() || isGone());
      const failure = stopper?.failure();
      if (await waitUntil(failure ? FAILED_STOP_SECONDS : 0, isGone)) return `${name} has stopped.`;
      if (failure) {
        const cause = `its "stop" program ${quote(stop!.command, 260)} failed: ${failure}`;
        throw new TagalongError("failed", `${name} still runs, since ${cause}.`);
      }
      const advice = ours && !force ? ' "force": true ends it without letting it save.' : "";
      throw new TagalongError("timeout", `${name} still runs after ${STOP_SECONDS} s.${advice}`);
    });
  }

  close(): void {
    this.#file.close();
  }

  async #alone<T>(
    name: string,
    work: (processes: typeof import("./processes.ts")) => Promise<T>,
  ): Promise<T> {
    if (this.#underWay.has(name)) {
      throw new TagalongError("limit", `${name} is already being launched or stopped.`);
    }
    this.#underWay.add(name);
    try {
      return await work(await import("./processes.ts"));
    } finally {
      this.#underWay.delete(name);
    }
  }

  #last(name: string): LastLaunch | undefined {
    return this.#file.value.games[name];
  }

  #with(name: string, last: LastLaunch): z.output<typeof STORED> {
    return { games: { ...this.#file.value.games, [name]: last } };
  }
}

/** The system would blame the program for a missing folder. */
async function checkFolder({ cwd }: Program): Promise<void> {
  if (!cwd || (await stat(cwd).catch(() => undefined))?.isDirectory()) return;
  throw new TagalongError("failed", `The "cwd" in config.jsonc, ${quote(cwd, 260)}, is no folder.`);
}

/** A caller who asked for a test profile must not take the player's own session for it. */
function refuseChoices(name: string, { profile, inputs = {} }: LaunchChoices): undefined {
  if (profile === undefined && !Object.keys(inputs).length) return;
  const advice = "A profile or an input takes effect only at its start, so run stop_game first.";
  throw new TagalongError("failed", `${name} is already running. ${advice}`);
}

async function waitUntil(
  seconds: number,
  holds: () => boolean | Promise<boolean>,
  signal?: AbortSignal,
): Promise<boolean> {
  const deadline = performance.now() + seconds * 1000;
  while (!await holds()) {
    if (performance.now() > deadline) return false;
    await delay(POLL_MS, signal);
  }
  return true;
}
