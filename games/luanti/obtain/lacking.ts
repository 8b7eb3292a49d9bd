import { cheapest, membersOf, type Recipe } from "./catalogue.ts";
import type { Prices } from "./prices.ts";

/** The raw material that keeps some items from being made. Undefined if they can be. */
export function lacking(
  prices: Prices,
  items: string[],
  making: string[] = [],
): string | undefined {
  if (items.some((item) => prices.of(item) < Infinity)) return undefined;
  const { catalogue } = prices;
  const recipesOf = (items: string[]): Recipe[] =>
    catalogue.recipes.filter(({ item }) => items.includes(item));
  const missing = ({ grid }: Recipe): string[] => grid.filter((it) => prices.of(it) === Infinity);
  const takes = ({ grid }: Recipe, items: string[]): boolean =>
    grid.some((it) => membersOf(catalogue, it).some((member) => items.includes(member)));
  // A block of something is no way to that thing, if the block is made of it.
  const unpacks = (recipe: Recipe): boolean =>
    takes(recipe, items) || recipesOf(missing(recipe)).some((back) => takes(back, items));
  const recipes = recipesOf(items).filter((it) => !takes(it, making) && !unpacks(it));
  const nearest = cheapest(recipes, (recipe) => missing(recipe).length || Infinity);
  if (!nearest) return items[0];
  return lacking(prices, membersOf(catalogue, missing(nearest)[0]), [...making, ...items]);
}
