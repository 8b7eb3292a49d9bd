import { delay } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Store } from "../../lib/store.ts";
import type { Variables } from "../../links/dial.ts";
import type { Launch } from "./entry.ts";
import type { Process } from "./processes.ts";

const FORMAT = 1;
/** A heavily modded game takes minutes to load. */
const START_SECONDS = 300;
const STOP_SECONDS = 15;
const POLL_MS = 100;

export interface Launchable {
  name: string;
  launch: Launch;
  /** What the mod should be told this time. */
  variables(): Variables;
  connected(): boolean;
}

type Records = Record<string, { variables: Variables; process?: Process } | undefined>;

/** Starts and stops games. A game outlives its host, so what the next host needs is stored. */
export class Launches {
  #store: Store;
  #underWay = new Set<string>();

  constructor(store: Store) {
    this.#store = store;
  }

  variablesOf(name: string): Variables {
    return this.#records[name]?.variables ?? {};
  }

  async start(game: Launchable, signal: AbortSignal): Promise<string> {
    const { name } = game;
    const started = await this.#alone(name, async ({ isRunning, start }) => {
      if (game.connected() || await isRunning(this.#records[name]?.process)) return undefined;
      const variables = game.variables();
      // Saved first: a game started with a token that nobody knows could never be reached.
      this.#save(name, { variables });
      const started = await start(game.launch, variables);
      this.#save(name, { variables, process: started.process });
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
      const process = this.#records[name]?.process;
      const ours = await isRunning(process);
      if (!ours && !connected()) return `${name} is not connected, and no launch of it is running.`;
      if (launch.stop && !(force && ours)) await start(launch.stop);
      else if (ours) await end(process!, force);
      else {
        const advice = 'The player can close it, or give its "launch" in config.jsonc a "stop".';
        throw new TagalongError("unsupported", `Tagalong did not start this ${name}. ${advice}`);
      }
      if (await waitUntil(STOP_SECONDS, async () => !connected() && !await isRunning(process))) {
        return `${name} has stopped.`;
      }
      const advice = ours && !force ? ' "force": true ends it without letting it save.' : "";
      throw new TagalongError("timeout", `${name} still runs after ${STOP_SECONDS} s.${advice}`);
    });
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

  get #records(): Records {
    const stored = this.#store.read("launches") as { format: number; games: Records } | undefined;
    return stored?.format === FORMAT ? stored.games : {};
  }

  #save(name: string, record: Records[string]): void {
    this.#store.write("launches", { format: FORMAT, games: { ...this.#records, [name]: record } });
  }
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
