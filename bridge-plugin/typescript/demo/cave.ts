import type { Random } from "./random.ts";

export const WIDTH = 64;
export const HEIGHT = 20;

export interface Point {
  x: number;
  y: number;
}

export type Material =
  | ""
  | "rock"
  | "iron_ore"
  | "crystal"
  | "ladder"
  | "water"
  | "lava"
  | "spikes";

export function distance(a: Point, b: Point): number {
  return Math.round(Math.hypot(a.x - b.x, a.y - b.y) * 10) / 10;
}

/** The terrain: a tunnel with a pool, spikes and lava, and a ladder to a gallery above it. */
export class Cave {
  /** The height of the tunnel's floor in each column. */
  readonly floor: number[] = [];
  #cells: Material[];

  constructor(random: Random) {
    const veins: Material[] = ["crystal", "iron_ore", "iron_ore"];
    this.#cells = Array.from(
      { length: WIDTH * HEIGHT },
      () => veins[random.between(0, 89)] ?? "rock",
    );
    const [spikes, ladder, pool, lava] = [13, 22, 40, 53].map((x) => x + random.between(0, 3));
    // Level ground around each of them keeps the whole cave in reach.
    const isLevel = (x: number): boolean =>
      x < 9 || [spikes, ladder, pool, lava].some((it) => Math.abs(x - it) <= 3);
    for (let x = 1, y = 6; x < WIDTH - 1; x++) {
      if (!isLevel(x)) y = Math.min(8, Math.max(4, y + random.between(-1, 1)));
      this.floor[x] = y;
      this.#fill("", x, x, y, y + random.between(3, 4));
    }
    this.#fill("", ladder - random.between(5, 12), ladder + random.between(8, 20), 15, 17);
    this.#fill("ladder", ladder, ladder, this.floor[ladder], 14);
    this.#fill("spikes", spikes, spikes, this.floor[spikes]);
    this.#fill("water", pool - 2, pool + 2, this.floor[pool] - 3, this.floor[pool] - 1);
    this.#fill("lava", lava, lava, this.floor[lava] - 1);
  }

  at(x: number, y: number): Material {
    return x < 0 || x >= WIDTH ? "rock" : this.#cells[y * WIDTH + x] ?? "rock";
  }

  isSolid(x: number, y: number): boolean {
    const material = this.at(x, y);
    return material === "rock" || material === "iron_ore" || material === "crystal";
  }

  /** The health that standing here costs each second. */
  harm({ x, y }: Point): number {
    const material = this.at(x, y);
    return material === "lava" ? 30 : material === "spikes" ? 8 : 0;
  }

  isUnderWater({ x, y }: Point): boolean {
    return this.at(x, y + 1) === "water";
  }

  /** The materials of a rectangle, top row first, in the form that `scan` returns. */
  view(left: number, right: number, bottom: number, top: number): View {
    [left, right] = [Math.max(left, 0), Math.min(right, WIDTH - 1)];
    [bottom, top] = [Math.max(bottom, 0), Math.min(top, HEIGHT - 1)];
    const row = (y: number): Material[] =>
      Array.from({ length: right - left + 1 }, (_, i) => this.at(left + i, y));
    const rows = Array.from({ length: top - bottom + 1 }, (_, i) => row(top - i));
    return { view: "side", left, top, rows };
  }

  #fill(material: Material, left: number, right: number, bottom: number, top = bottom): void {
    for (let y = bottom; y <= top; y++) {
      this.#cells.fill(material, y * WIDTH + left, y * WIDTH + right + 1);
    }
  }
}

export interface View {
  view: "side";
  left: number;
  top: number;
  rows: Material[][];
}
