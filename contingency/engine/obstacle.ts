import type { Game } from "../../core/games/game.ts";
import type { Rule } from "../rule.ts";

/** What keeps a rule from looking at the game at all. */
export const OBSTACLES = {
  held: "rules are held",
  stale: "the game's state is too old to act on",
  paused: "the game switched bodies",
};

export type Obstacle = keyof typeof OBSTACLES;

/** How long a reading counts as fresh. A mod reports every second; a watch may be slower. */
export function freshMs({ watches }: Game): number {
  return watches.names.length ? Infinity : 1500;
}

/** What the game itself puts in a rule's way: state that is too old, or the wrong body. */
export function obstacleIn(game: Game, rule: Rule, stale: boolean): Obstacle | undefined {
  const { state: { body }, stateNames, status } = game;
  const needsBody = rule.body !== "any" && (body !== undefined || stateNames.includes("body"));
  if (stale && (needsBody || rule.names.length > 0 || status !== "ready")) return "stale";
  if (needsBody ? body !== rule.body : rule.body === "human") return "paused";
}
