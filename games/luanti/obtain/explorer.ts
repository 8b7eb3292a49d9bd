import { cheapest, type Position } from "./catalogue.ts";
import { type Game, readBody, setback } from "./orders.ts";

type Point = [x: number, z: number];
type Places = Record<string, Point[]>;

/** A little more than a survey sees, so that nothing between two of them is missed by much. */
const LEG = 56;
const SEARCHED_WITHIN = 36;
/** For a biome that is not on the map. */
const UNKNOWN_DISTANCE = 6000;
/** A place where a block was seen is worth this much more walking than a biome that may have it. */
const SURE_FIND = 4;
/** Tried in turn when the straight way fails, in radians. */
const DETOURS = [0, 0.8, -0.8, 1.6, -1.6];

const apart = ([x1, z1]: Point, [x2, z2]: Point): number => Math.hypot(x1 - x2, z1 - z2);

/** Walks towards biomes a leg at a time, and remembers where it has looked. */
export class Explorer {
  /** By biome, the points that are still to be searched. Reading it is slow, so it waits until needed. */
  #map?: Record<string, Point[]>;
  /** The names on the map that are not biomes but blocks, with the places where each was last seen. */
  #seen = new Set<string>();
  #searched: Point[] = [];
  #origin: Point;
  #turns = 0;

  constructor(readonly game: Game, { x, z }: Position) {
    this.#origin = [x, z];
  }

  get hasMap(): boolean {
    return this.#map !== undefined;
  }

  /** Returns the names of the biomes on it. */
  async readMap(): Promise<string[]> {
    if (!this.#map) {
      const { biomes, seen = {} } = await this.game.order<Record<string, Places | undefined>>(
        "get_biome_map",
      );
      this.#map = { ...biomes, ...seen };
      this.#seen = new Set(Object.keys(seen));
      for (const point of this.#searched) this.#strikeOut(point);
    }
    return Object.keys(this.#map).filter((name) => !this.#seen.has(name));
  }

  markSearched({ x, z }: Pick<Position, "x" | "z">): void {
    this.#searched.push([x, z]);
    this.#strikeOut([x, z]);
  }

  #strikeOut(point: Point): void {
    for (const [name, points] of Object.entries(this.#map ?? {})) {
      this.#map![name] = points.filter((it) => apart(it, point) > SEARCHED_WITHIN);
    }
  }

  #effort(name: string, point: Point, from: Point): number {
    return apart(point, from) / (this.#seen.has(name) ? SURE_FIND : 1);
  }

  /** Measures from one place, to each biome once. With no map yet, every biome seems near. */
  distancesFrom({ x, z }: Position): (biomes: string[]) => number {
    const distances = new Map(
      Object.entries(this.#map ?? {}).map(([name, points]) => [
        name,
        points.reduce(
          (least, it) => Math.min(least, this.#effort(name, it, [x, z])),
          UNKNOWN_DISTANCE,
        ),
      ]),
    );
    const unknown = this.#map ? UNKNOWN_DISTANCE : LEG;
    return (biomes) => Math.min(...biomes.map((name) => distances.get(name) ?? unknown));
  }

  /** The next point of a spiral around where it set out. */
  #outward(): Point {
    while (true) {
      const radius = LEG * Math.sqrt(this.#turns + 1), angle = Math.sqrt(this.#turns) * 5;
      const [x, z] = this.#origin;
      const point: Point = [x + radius * Math.cos(angle), z + radius * Math.sin(angle)];
      if (this.#searched.every((it) => apart(it, point) > SEARCHED_WITHIN)) return point;
      this.#turns++;
    }
  }

  /**
   * Walks one leg towards the nearest unsearched part of these biomes, or outward if it knows of
   * none. Returns why not, if it could go nowhere.
   */
  async advance(
    biomes: string[],
    spare: Record<string, number> = {},
    most = LEG,
  ): Promise<Error | undefined> {
    const { position: { x, z } } = await readBody(this.game);
    const points = biomes.flatMap((name) => (this.#map?.[name] ?? []).map((at) => ({ name, at })));
    const target = cheapest(points, ({ name, at }) => this.#effort(name, at, [x, z]))?.at ??
      this.#outward();
    const length = Math.min(LEG, most, apart(target, [x, z]));
    let problem;
    for (const detour of DETOURS) {
      const angle = Math.atan2(target[1] - z, target[0] - x) + detour;
      const to = {
        x: Math.round(x + length * Math.cos(angle)),
        z: Math.round(z + length * Math.sin(angle)),
      };
      const walk = { ...to, arrival_distance: 6, tunnel: true, spare };
      problem = await setback(this.game.order("move_to", walk));
      if (!problem) return;
      // Or it would turn back to the same obstacle after each detour.
      if (length < LEG) this.markSearched({ x: target[0], z: target[1] });
    }
    return problem;
  }
}
