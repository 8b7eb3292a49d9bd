import { distance, type Point } from "./cave.ts";
import type { World } from "./world.ts";

const SIGHT = 16;

export const STATE_NAMES = [
  "body",
  "alive",
  "dead",
  "health",
  "max_health",
  "oxygen",
  "max_oxygen",
  "hunger",
  "max_hunger",
  "position",
  "inventory",
  "entities",
  "human",
];

export interface Entity {
  id: string;
  type: "enemy" | "item";
  position: Point;
  distance: number;
  item?: string;
}

/** Where the game is seen from: the companion, or the player while there is none. */
export function viewpoint(world: World): Point {
  return world.companion?.position ?? world.human;
}

/** What lies or crawls within `range`, nearest first. */
export function entities(world: World, range = SIGHT): Entity[] {
  const from = viewpoint(world);
  return [
    { id: "crawler", type: "enemy" as const, position: world.crawler.position },
    ...world.items.values().map((item) => ({ ...item, type: "item" as const })),
  ]
    .map((entity) => ({ ...entity, distance: distance(entity.position, from) }))
    .filter((entity) => entity.distance <= range)
    .sort((a, b) => a.distance - b.distance);
}

/** Orders never move the player here, so `body` is the companion even while there is none. */
export function readState(world: World): object {
  const { companion, human } = world;
  return {
    body: "companion",
    alive: companion !== undefined,
    dead: world.dead,
    ...companion && {
      health: companion.health,
      max_health: 100,
      oxygen: companion.oxygen,
      max_oxygen: 100,
      hunger: companion.hunger,
      max_hunger: 100,
      position: companion.position,
      inventory: [...companion.inventory].map(([item, count]) => ({ item, count })),
    },
    human: { position: human, distance: distance(human, viewpoint(world)) },
    entities: entities(world),
  };
}
