import { createHash } from "node:crypto";
import { planEverything } from "./plans.ts";
import { freshWorld, tryObtaining } from "./world.ts";

/**
 * The items that need nothing rarer than iron. An ore is as common as its share of the rock at its
 * best depth, and a plant or a soil as its biomes' share of the land, times the chance of the drop.
 */
function commonItems({ catalogue, biomes, plans }) {
  const area = (names) => names.reduce((sum, name) => sum + (biomes[name]?.length ?? 0), 0);
  const share = (source) =>
    Math.max(
      area(source.biomes) / area(Object.keys(biomes)),
      ...source.depths.map((it) => it.share),
    );
  const iron = share(catalogue.sources.find(({ block }) => block.endsWith(":stone_with_iron")));
  const isCommon = ({ source, item }) =>
    !source || share(source) * Math.min(1, source.drops[item]) >= iron;
  return plans.filter(([, tasks]) => tasks.every(isCommon)).map(([item]) => item);
}

/** One `obtain` gets an item that the seed draws at random. ITEM names one instead. */
export default async function (seed, game) {
  await using world = await freshWorld(seed, game);
  const items = commonItems(await planEverything(world));
  const drawn = items[createHash("sha256").update(seed).digest().readUInt32BE() % items.length];
  const outcome = await tryObtaining(world, Deno.env.get("ITEM") ?? drawn, 30);
  return { ...outcome, note: `of ${items.length}: ${outcome.note}` };
}
