import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { didYouMean, quote, TagalongError } from "../core/errors.ts";
import type { Games } from "../core/games.ts";
import type { Fields } from "../core/json.ts";
import type { Watch } from "../core/link.ts";
import { zodReader } from "../core/validate.ts";
import { type DialLink, keepDialling } from "../links/dial.ts";
import { LINKS } from "../links/mod.ts";
import type { Config } from "./config.ts";

const WATCHES = z.record(
  z.string(),
  z.object({
    action: z.string(),
    parameters: z.record(z.string(), z.unknown()).optional(),
    every: z.number().min(0.05).max(3600).optional(),
  }),
).default({});

export interface GameEntry {
  link: DialLink;
  settings: Fields;
  watches: Record<string, Watch>;
}

/** One of the `games` of config.jsonc, checked by its link. */
export async function readGameEntry({ file, games }: Config, name: string): Promise<GameEntry> {
  const kind = String(Object.entries(games[name]).find(([key]) => /^link$/i.test(key))?.[1] ?? "");
  const known = Object.keys(LINKS);
  if (!known.includes(kind.toLowerCase())) {
    const hint = (kind && didYouMean(kind, known)) || ` Links: ${known.join(", ")}.`;
    throw file.error({
      path: ["games", name, "link"],
      message: `no link is named ${quote(kind)}.${hint}`,
    });
  }
  const { default: link } = await LINKS[kind.toLowerCase()]();
  const reader = zodReader(z.object({ ...link.settings, link: z.string(), watches: WATCHES }));
  const { value, problems: [problem] } = reader.read(games[name]);
  if (problem) throw file.error({ ...problem, path: ["games", name, ...problem.path] });
  const { link: _, watches, ...settings } = value;
  return { link, settings, watches };
}

interface Dialled {
  entry: Fields;
  stop: AbortController;
  problem?: string;
}

/** Keeps the games of config.jsonc connected. Nothing else is ever dialled. */
export class DialledGames {
  #games: Games;
  #dialled = new Map<string, Dialled>();

  constructor(games: Games) {
    this.#games = games;
  }

  get problems(): string[] {
    return [...this.#dialled].filter(([name, { problem }]) => problem && !this.#games.get(name))
      .map(([name, { problem }]) => `${name} is not connected: ${problem}`);
  }

  /** Games whose entries are unchanged stay connected. */
  configure(config: Config): void {
    for (const [name, { entry, stop }] of this.#dialled) {
      if (isDeepStrictEqual(entry, config.games[name])) continue;
      stop.abort();
      this.#dialled.delete(name);
    }
    for (const [name, entry] of Object.entries(config.games)) {
      if (this.#dialled.has(name)) continue;
      const dialled: Dialled = { entry, stop: new AbortController() };
      this.#dialled.set(name, dialled);
      this.#dial(config, name, dialled).catch((e) =>
        dialled.problem = TagalongError.from(e).message
      );
    }
  }

  close(): void {
    for (const { stop } of this.#dialled.values()) stop.abort();
  }

  async #dial(config: Config, name: string, dialled: Dialled): Promise<void> {
    const { link, settings, watches } = await readGameEntry(config, name);
    const { signal } = dialled.stop;
    const connect = (): Promise<void> =>
      link.connect({
        name,
        settings,
        signal,
        add: (game) => this.#games.add({ name, ...game, watches: { ...game.watches, ...watches } }),
      });
    await keepDialling(connect, signal, (problem) => dialled.problem = problem);
  }
}
