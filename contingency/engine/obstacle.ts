import type { Game } from "../../core/games/game.ts";
import type { Rule } from "../rule.ts";

/** What keeps a rule from looking at the game at all. */
export const OBSTACLES = {
  held: "rules are held",
  stale: "the game's state is too old to act on",
  paused: "the game switched bodies",
};

export type Obstacle = keyof typeof OBSTACLES;

/** What the game itself puts in a rule's way: state that is too old, or the wrong body. */
export function obstacleIn(game: Game, rule: Rule, stale: boolean): Obstacle | undefined {
  const { state: { body }, stateNames, status } = game;
  const minds = rule.body !== "any" && (body !== undefined || stateNames.includes("body"));
  if (stale && (minds || rule.names.length > 0 || status !== "ready")) return "stale";
  if (minds ? body !== rule.body : rule.body === "human") return "paused";
}
