import type { Caller } from "../../core/access/caller.ts";
import type { Game } from "../../core/games/game.ts";
import type { Settings } from "./settings.ts";
import type { Target } from "./targets.ts";

/** The `Finder` of each entry. Its settings are one object until it changes, connected or not. */
export const finders = new WeakMap<Settings, {
  connect(): Promise<void>;
  gameAt(target: Target, caller: Caller): Promise<Game>;
}>();
