import { Cave, distance, type Point } from "./cave.ts";
import { Companion } from "./companion.ts";
import { Crawler } from "./crawler.ts";
import { Paths } from "./paths.ts";
import { Random } from "./random.ts";

export const TICKS_PER_SECOND = 5;
export const INTERRUPTS = ["died", "health_low", "oxygen_low"];
const TORCHLIGHT = 5;
const MAX_GROUND_ITEMS = 12;

export interface GroundItem {
  id: string;
  item: string;
  position: Point;
}

/** The game's rules, with no clock and no network: time passes only in `step`. */
export class World {
  readonly random: Random;
  readonly cave: Cave;
  readonly paths: Paths;
  /** Every dry place that can be walked to. */
  readonly ground: Point[];
  readonly crawler: Crawler;
  readonly items: Set<GroundItem> = new Set();
  human: Point;
  companion?: Companion;
  /** From the companion's death until a new one is made. */
  dead = false;
  tick = 0;
  /** Called with each event. */
  emit: (name: string, data: Record<string, unknown>) => void = () => {};
  #dropped = 0;

  constructor(seed: number) {
    this.random = new Random(seed);
    const cave = this.cave = new Cave(this.random);
    this.paths = new Paths(cave);
    this.human = this.paths.landing(4, cave.floor[4]);
    this.ground = this.paths.reachable(this.human).filter(({ x, y }) => !cave.at(x, y));
    this.crawler = new Crawler(this, this.paths.landing(32, cave.floor[32]));
    for (const item of ["bandage", "bread", "gem", "bandage", "bread", "gem"]) {
      this.drop(item, this.random.pick(this.ground));
    }
  }

  isLit(place: Point): boolean {
    return distance(place, this.human) <= TORCHLIGHT;
  }

  createCompanion(offset = 1): Companion {
    if (this.companion) throw new Error("The companion is already here.");
    this.dead = false;
    const wanted = { x: this.human.x + offset, y: this.human.y };
    return this.companion = new Companion(nearest(this.ground, wanted));
  }

  drop(item: string, position: Point): void {
    this.items.add({ id: `item${++this.#dropped}`, item, position });
  }

  hurt(amount: number, cause: string): void {
    const { companion } = this;
    if (!companion) return;
    const before = companion.health;
    const health = companion.health = Math.max(0, before - amount);
    if (health === 0) {
      this.companion = undefined;
      this.dead = true;
      this.emit("interrupt", { reason: "died", priority: 10, cause });
    } else if (health < 30 && before >= 30) {
      this.emit("interrupt", { reason: "health_low", priority: 8, cause, health });
    }
  }

  step(): void {
    this.tick++;
    this.crawler.act();
    if (this.companion && this.#every(1)) this.#live(this.companion);
    if (this.#every(40) && this.items.size < MAX_GROUND_ITEMS) {
      // Supplies turn up around the player, though not always in the light.
      const near = this.ground.filter((place) => distance(place, this.human) <= TORCHLIGHT + 3);
      this.drop(this.#every(80) ? "bandage" : "bread", this.random.pick(near));
    }
  }

  /** One second of a body's needs. Hunger alone kills an untended companion in about six minutes. */
  #live(companion: Companion): void {
    const { position } = companion;
    const breath = this.cave.isUnderWater(position) ? -10 : 25;
    companion.oxygen = Math.max(0, Math.min(100, companion.oxygen + breath));
    if (companion.oxygen === 30 && breath < 0) {
      this.emit("interrupt", { reason: "oxygen_low", priority: 9, oxygen: companion.oxygen });
    }
    if (this.#every(4)) companion.hunger = Math.min(100, companion.hunger + 1);
    if (companion.hunger === 100) this.hurt(2, "starvation");
    else if (this.#every(2) && this.isLit(position)) companion.heal(1);
    if (companion.oxygen === 0) this.hurt(10, "drowning");
    this.hurt(this.cave.harm(position), this.cave.at(position.x, position.y));
  }

  #every(seconds: number): boolean {
    return this.tick % (seconds * TICKS_PER_SECOND) === 0;
  }
}

export function nearest(places: Point[], to: Point): Point {
  return places.reduce((best, place) => distance(place, to) < distance(best, to) ? place : best);
}
