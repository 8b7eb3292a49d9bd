/** What the mod reads from the game's registries. Planning needs nothing else. */

export type Position = { x: number; y: number; z: number };

export interface Recipe {
  item: string;
  count: number;
  /** Item names, groups such as "group:wood", and "" for a gap. */
  grid: string[];
  width: number;
  cooked?: boolean;
  /** How long it cooks. */
  seconds?: number;
  /** The block that it is crafted at, if it needs one. */
  station?: string;
}

export interface Tool {
  /** "" is the bare hand. */
  item: string;
  seconds: number;
  /** How many of the block a new one digs. */
  uses?: number;
}

/** A block that the map generator places. */
export interface WildBlock {
  block: string;
  /** How many of each item it drops, on average. */
  drops: Record<string, number>;
  /** Each of these makes it drop. */
  tools: Tool[];
  trunk?: boolean;
  /** Where it lies on or near the surface. */
  biomes: string[];
  /** Where it lies underground, and what share of the rock it is. */
  depths: { top: number; bottom: number; share: number }[];
}

export interface Catalogue {
  recipes: Recipe[];
  sources: WildBlock[];
  groups?: Record<string, string[]>;
  /** Seconds that each burns. */
  fuels?: Record<string, number>;
  furnace?: string;
}

/** The items that an ingredient stands for. */
export const membersOf = ({ groups }: Catalogue, ingredient: string): string[] =>
  groups?.[ingredient] ?? [ingredient];

/** The catalogue without the recipes that play no part in making these items. It plans faster. */
export function narrow(catalogue: Catalogue, items: string[]): Catalogue {
  const recipes = Map.groupBy(catalogue.recipes, ({ item }) => item);
  const tools = catalogue.sources.flatMap(({ tools }) => tools.map(({ item }) => item));
  const fuels = Object.keys(catalogue.fuels ?? {});
  const wanted = new Set([...items, ...tools, ...fuels, catalogue.furnace ?? ""]);
  for (const item of wanted) {
    for (const { grid, station = "" } of recipes.get(item) ?? []) {
      for (const name of [...grid, station]) {
        membersOf(catalogue, name).forEach((it) => wanted.add(it));
      }
    }
  }
  return { ...catalogue, recipes: catalogue.recipes.filter(({ item }) => wanted.has(item)) };
}

/** How many of each name a list holds. */
export function tally(names: string[]): [string, number][] {
  return [...Map.groupBy(names.filter(Boolean), (name) => name)]
    .map(([name, { length }]) => [name, length]);
}

/** The least of some things by `cost`, leaving out what cannot be had at any cost. */
export function cheapest<T>(things: Iterable<T>, cost: (thing: T) => number): T | undefined {
  let best: T | undefined, lowest = Infinity;
  for (const thing of things) {
    const price = cost(thing);
    if (price < lowest) [best, lowest] = [thing, price];
  }
  return best;
}
