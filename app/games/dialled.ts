import { isDeepStrictEqual } from "node:util";
import type { LaunchChoices, Launcher, ListedGame } from "../../commands/launch/launcher.ts";
import { within } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Game, GameDescription } from "../../core/games/game.ts";
import type { Games } from "../../core/games/games.ts";
import type { Fields } from "../../lib/json.ts";
import type { Store } from "../../lib/store.ts";
import { keepDialling } from "../../links/dial.ts";
import { type GameEntry, type GamesConfig, kindOf, readGameEntry, spelledIn } from "./entry.ts";
import { describeLaunch } from "./launch_settings.ts";
import { type Launchable, Launches } from "./launches.ts";
import { VERSION } from "../version.ts";

/** The longest that a call to a game takes by default, which is to load a save. */
const CLOSE_MS = 120_000;
const FIRST_TRY_MS = 3000;

interface Dialled {
  written: Fields;
  entry: Promise<GameEntry>;
  stop: AbortController;
  /** One entry may have several, if its link can reach several copies of a game. */
  games: Game[];
  problem?: string;
  /** Resolved by the first connection, or the first failure. */
  tried: PromiseWithResolvers<void>;
}

/** Keeps the games of config.jsonc connected. Nothing else is ever dialled or launched. */
export class DialledGames implements Launcher {
  #games: Games;
  #launches: Launches;
  #dialled = new Map<string, Dialled>();
  /** The dialling of each entry, a removed one included, until its link has finished. */
  #running = new Set<Promise<unknown>>();

  constructor(games: Games, store: Store) {
    this.#games = games;
    this.#launches = new Launches(store);
  }

  get problems(): string[] {
    return [...this.#dialled].filter(([, it]) => it.problem && !isConnected(it))
      .map(([name, { problem }]) => `${name} is not connected: ${problem}`)
      .concat(this.#launches.problem ?? []);
  }

  get launchable(): string[] {
    return [...this.#dialled].filter(([, { written }]) => written[spelledIn(written, "launch")])
      .map(([name]) => name);
  }

  /** Games whose entries are unchanged stay connected. */
  configure(config: GamesConfig): void {
    for (const [name, { written, stop, games }] of this.#dialled) {
      if (isDeepStrictEqual(written, config.games[name])) continue;
      stop.abort();
      // At once, or the new connection would find the name taken.
      for (const game of games) game.leave("its entry in config.jsonc changed");
      this.#dialled.delete(name);
    }
    for (const [name, written] of Object.entries(config.games)) {
      if (this.#dialled.has(name)) continue;
      const entry = readGameEntry(config, name);
      const [stop, tried] = [new AbortController(), Promise.withResolvers<void>()];
      const dialled: Dialled = { written, entry, stop, tried, games: [] };
      this.#dialled.set(name, dialled);
      const running = this.#dial(name, dialled)
        .catch((error) => dialled.problem = TagalongError.from(error).message)
        .finally(() => {
          tried.resolve();
          this.#running.delete(running);
        });
      this.#running.add(running);
    }
    this.#games.launchable = this.launchable;
  }

  async absent(): Promise<string[]> {
    await within(FIRST_TRY_MS, Promise.all(this.#dialled.values().map((it) => it.tried.promise)));
    return [...this.#dialled].filter(([, it]) => !isConnected(it)).map(([name]) => name);
  }

  async entries(): Promise<ListedGame[]> {
    const read = await Promise.allSettled([...this.#dialled].map(async ([name, dialled]) => {
      const { settings, launch } = await dialled.entry;
      const [link, connected] = [kindOf(dialled.written), isConnected(dialled)];
      return { name, link, settings, connected, launch: launch && describeLaunch(launch) };
    }));
    return read.flatMap((it) => it.status === "fulfilled" ? it.value : []);
  }

  async launch(name: string, choices: LaunchChoices, signal: AbortSignal): Promise<string> {
    return await this.#launches.start(await this.#launchable(name), choices, signal);
  }

  async stop(name: string, force: boolean): Promise<string> {
    return await this.#launches.stop(await this.#launchable(name), force);
  }

  /** Disconnects at once, and resolves when the process can exit without harm to a game. */
  async close(): Promise<void> {
    for (const { stop } of this.#dialled.values()) stop.abort();
    this.#launches.close();
    if (this.#running.size) await within(CLOSE_MS, Promise.all(this.#running));
  }

  async #dial(name: string, dialled: Dialled): Promise<void> {
    const { link, settings, watches, launch } = await dialled.entry;
    const { signal } = dialled.stop;
    const add = (description: Omit<GameDescription, "name">): Game => {
      signal.throwIfAborted();
      const usable = Object.entries(description.watches ?? {})
        .filter(([, { action }]) => description.actions.some(({ name }) => name === action));
      const all = { ...Object.fromEntries(usable), ...watches };
      const game = this.#games.add({ name, ...description, watches: all });
      dialled.games = [...dialled.games.filter(({ status }) => status !== "gone"), game];
      dialled.tried.resolve();
      return game;
    };
    const context = { name, settings, signal, add, version: VERSION };
    const connect = (): Promise<void> => {
      // A store's launcher hands on no variables, so its game is found as if the player started it.
      const launchedWith = launch?.command ? this.#launches.variablesOf(name) : undefined;
      return link.connect({ ...context, launchedWith });
    };
    await keepDialling(connect, signal, (problem) => {
      dialled.problem = problem;
      dialled.tried.resolve();
    });
  }

  /** `name` is one of `launchable`. */
  async #launchable(name: string): Promise<Launchable> {
    const dialled = this.#dialled.get(name)!;
    const { link, settings, launch } = await dialled.entry;
    return {
      name,
      launch: launch!,
      variables: () => link.launchVariables?.(name, settings) ?? {},
      connected: () => isConnected(dialled),
    };
  }
}

function isConnected({ games }: Dialled): boolean {
  return games.some(({ status }) => status !== "gone");
}
