import { distance, type Point } from "./cave.ts";
import type { Paths } from "./paths.ts";
import type { Random } from "./random.ts";

const SCENT = 14;
const BITE = 12;

/** What the crawler uses of the world. */
interface World {
  tick: number;
  random: Random;
  paths: Paths;
  ground: Point[];
  companion?: { position: Point };
  isLit(place: Point): boolean;
  hurt(amount: number, cause: string): void;
}

/** The enemy. It has half the companion's speed, and never steps into the player's torchlight. */
export class Crawler {
  position: Point;
  #world: World;
  #goal?: Point;
  /** The tick at which it next roams, and next bites. */
  #restsUntil = 100;
  #bitesAt = 0;

  constructor(world: World, position: Point) {
    this.#world = world;
    this.position = position;
  }

  act(): void {
    const world = this.#world;
    const prey = world.companion?.position;
    if (world.isLit(this.position)) return this.#approach((place) => !world.isLit(place));
    if (!prey || world.isLit(prey) || distance(prey, this.position) > SCENT) return this.#roam();
    if (distance(prey, this.position) > 1.5) return this.#approach((place) => place === prey);
    if (world.tick < this.#bitesAt) return;
    this.#bitesAt = world.tick + 5;
    world.hurt(BITE, "a crawler's bite");
  }

  #roam(): void {
    const { tick, random, ground } = this.#world;
    if (tick < this.#restsUntil || tick % 2) return;
    const from = this.position;
    this.#goal ??= random.pick(ground);
    this.#approach((place) => place === this.#goal);
    if (this.position !== from) return;
    this.#goal = undefined;
    this.#restsUntil = tick + random.between(50, 150);
  }

  #approach(isGoal: (place: Point) => boolean): void {
    const world = this.#world;
    if (world.tick % 2) return;
    const next = world.paths.route(this.position, isGoal)?.[0];
    if (next && (world.isLit(this.position) || !world.isLit(next))) this.position = next;
  }
}
