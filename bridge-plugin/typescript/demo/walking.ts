import { distance, type Point } from "./cave.ts";
import type { Companion } from "./companion.ts";
import type { Task } from "./tasks.ts";
import { nearest, TICKS_PER_SECOND, type World } from "./world.ts";

export interface Walk {
  arrival_distance: number;
  /** False heads straight there, through whatever lies in the way. */
  pathfind?: boolean;
}

/** Walks a cell a tick. The way is found anew each time, since the target may move. */
export function* walk(
  world: World,
  companion: Companion,
  target: () => Point,
  { arrival_distance, pathfind = true }: Walk,
): Task<{ position: Point }> {
  const arrived = (place: Point): boolean => distance(place, target()) <= arrival_distance;
  for (let steps = 0; !arrived(companion.position); steps++) {
    const { position } = companion;
    const route = pathfind
      ? world.paths.route(position, arrived)
      : ahead(world, position, target());
    if (!route) {
      const { x, y } = nearest(world.paths.reachable(position), target());
      const way = pathfind ? "safe" : "straight";
      throw new Error(
        `There is no ${way} way there. The nearest place in reach is x=${x}, y=${y}.`,
      );
    }
    const fraction = pathfind ? steps / (steps + route.length) : undefined;
    yield steps % TICKS_PER_SECOND ? undefined : { fraction };
    companion.position = route[0];
  }
  return { position: companion.position };
}

export function* follow(world: World, companion: Companion, gap: number): Task<never> {
  yield { message: "following" };
  while (true) {
    const isNear = (place: Point): boolean => distance(place, world.human) <= gap;
    companion.position = world.paths.route(companion.position, isNear)?.[0] ?? companion.position;
    yield;
  }
}

export function* pause(seconds: number): Task<void> {
  for (let tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) yield;
}

function ahead(world: World, from: Point, to: Point): Point[] | undefined {
  const side = Math.round(to.x) - from.x;
  const next = side ? world.paths.step(from, side > 0 ? "right" : "left") : undefined;
  return next && [next];
}
