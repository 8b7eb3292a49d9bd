import { type Approach, digsPerBlock } from "./approach.ts";
import { type Catalogue, membersOf, type Recipe, type Tool, type WildBlock } from "./catalogue.ts";

export type Digging = { item: string; source: WildBlock; approach: Approach };
/** One way to come by an item. */
export type Way = Recipe | Digging;

/** A walk, a tool or a furnace serves several items, which share its price. */
const SHARED_BY = 4;
/** What is carried is cheap, but not free, so that nothing precious is used for want of a walk. */
const CARRIED_DISCOUNT = 0.3;
const MAX_CARRIED_PRICE = 60;
const SECONDS_BETWEEN_BLOCKS = 1;
export const SECONDS_A_CRAFT = 0.3;
/** No real chain of recipes is longer. */
const MAX_ROUNDS = 20;

/** The seconds that it takes to dig one of an item, once the companion is there. */
export const secondsEach = ({ item, source }: Digging, tool: Tool): number =>
  (tool.seconds + SECONDS_BETWEEN_BLOCKS) * digsPerBlock(source) / source.drops[item];

/** Roughly how many seconds one of each item takes to come by. They rank the ways for the planner. */
export class Prices {
  #prices = new Map<string, number>();
  #groups = new Map<string, number>();

  constructor(readonly catalogue: Catalogue, ways: Way[], carried: [string, number][] = []) {
    this.#prices = new Map([["", 0], ...carried]);
    for (let round = 0, fell = true; fell && round < MAX_ROUNDS; round++) {
      fell = false;
      for (const way of ways) {
        const price = this.ofWay(way);
        if (price >= this.of(way.item) * 0.99) continue;
        this.#prices.set(way.item, price);
        fell = true;
      }
      this.#groups.clear();
    }
  }

  /** Infinity for what cannot be had. */
  of(ingredient: string): number {
    if (!ingredient.startsWith("group:")) return this.#prices.get(ingredient) ?? Infinity;
    if (!this.#groups.has(ingredient)) {
      const prices = membersOf(this.catalogue, ingredient).map((it) => this.#prices.get(it));
      this.#groups.set(ingredient, Math.min(...prices.map((it) => it ?? Infinity)));
    }
    return this.#groups.get(ingredient)!;
  }

  /** The price of using one of an item that is carried. */
  ofCarried(item: string): number {
    return Math.min(this.of(item), MAX_CARRIED_PRICE) * CARRIED_DISCOUNT;
  }

  ofWay(way: Way): number {
    if ("source" in way) {
      const withTool = (tool: Tool): number =>
        secondsEach(way, tool) + this.of(tool.item) / SHARED_BY;
      return way.approach.seconds / SHARED_BY + Math.min(...way.source.tools.map(withTool));
    }
    const station = way.cooked ? this.catalogue.furnace ?? "furnace" : way.station ?? "";
    const work = (way.seconds ?? SECONDS_A_CRAFT) + this.of(station) / SHARED_BY;
    return way.grid.reduce((sum, ingredient) => sum + this.of(ingredient), work) / way.count;
  }
}
