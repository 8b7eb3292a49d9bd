import { type Cave, type Point, WIDTH } from "./cave.ts";

export const DIRECTIONS = ["left", "right", "up", "down"] as const;
export type Direction = typeof DIRECTIONS[number];

/** How a body gets about a cave. There is one object for each place, so `===` compares them. */
export class Paths {
  #cave: Cave;
  #places: Point[] = [];
  #safeMoves = new Map<Point, Point[]>();

  constructor(cave: Cave) {
    this.#cave = cave;
  }

  /** Where a body that is let go at `x`, `y` comes to rest. */
  landing(x: number, y: number): Point {
    const cave = this.#cave;
    while (!this.#holds(x, y) && !cave.isSolid(x, y - 1) && cave.at(x, y - 1) !== "ladder") y--;
    return this.#places[y * WIDTH + x] ??= { x, y };
  }

  /** One step, up a ledge or off one if need be, whatever lies there. Undefined at a wall. */
  step({ x, y }: Point, direction: Direction): Point | undefined {
    const isOpen = (x: number, y: number): boolean => !this.#cave.isSolid(x, y);
    if (direction === "up" || direction === "down") {
      const next = direction === "up" ? y + 1 : y - 1;
      return isOpen(x, next) ? this.landing(x, next) : undefined;
    }
    const next = direction === "right" ? x + 1 : x - 1;
    if (isOpen(next, y)) return this.landing(next, y);
    return isOpen(x, y + 1) && isOpen(next, y + 1) ? this.landing(next, y + 1) : undefined;
  }

  /** A jump over the next cell. Undefined where there is no room. */
  leap({ x, y }: Point, direction: "left" | "right"): Point | undefined {
    const dx = direction === "right" ? 1 : -1;
    const blocked = [0, dx, 2 * dx].some((it) => this.#cave.isSolid(x + it, y + 1));
    return blocked ? undefined : this.landing(x + 2 * dx, y + 1);
  }

  /** The shortest unharmed way to a place that `isGoal`, without `from`. */
  route(from: Point, isGoal: (place: Point) => boolean): Point[] | undefined {
    const cameFrom = this.#explore(from, isGoal);
    const goal = cameFrom.keys().find(isGoal);
    if (!goal) return undefined;
    const route: Point[] = [];
    for (let place = goal; place !== from; place = cameFrom.get(place)!) route.push(place);
    return route.reverse();
  }

  reachable(from: Point): Point[] {
    return [...this.#explore(from, () => false).keys()];
  }

  /** Breadth first: a Map's iterator also visits what is added on the way. */
  #explore(from: Point, isGoal: (place: Point) => boolean): Map<Point, Point> {
    const cameFrom = new Map([[from, from]]);
    for (const place of cameFrom.keys()) {
      if (isGoal(place)) break;
      for (const next of this.#movesFrom(place)) if (!cameFrom.has(next)) cameFrom.set(next, place);
    }
    return cameFrom;
  }

  #movesFrom(place: Point): Point[] {
    if (!this.#safeMoves.has(place)) {
      const moves = DIRECTIONS.map((direction) => {
        const next = this.step(place, direction);
        const leaps = next && this.#cave.harm(next) && direction !== "up" && direction !== "down";
        return leaps ? this.leap(place, direction) : next;
      });
      this.#safeMoves.set(place, moves.filter((it): it is Point => !!it && !this.#cave.harm(it)));
    }
    return this.#safeMoves.get(place)!;
  }

  #holds(x: number, y: number): boolean {
    const material = this.#cave.at(x, y);
    return material === "ladder" || material === "water";
  }
}
