import { Explorer } from "../../games/luanti/obtain/explorer.ts";
import { Planner } from "../../games/luanti/obtain/planner.ts";
import { freshWorld } from "./world.ts";

/** The plan of every item that a player knows and that has one, from where the companion stands. */
export async function planEverything({ bridge, luanti, home: position }) {
  const catalogue = await bridge.value("get_catalogue");
  const { nearest } = await bridge.value("survey");
  const map = await bridge.value("get_biome_map");
  const explorer = new Explorer({ order: () => map }, position);
  await explorer.readMap();
  const land = { position, nearest, distanceTo: explorer.distancesFrom(position) };
  const planner = new Planner(catalogue, land, []);
  const known = await luanti.lua(`local names = {}
    for name, it in pairs(minetest.registered_items) do
      if it.description ~= "" and (it.groups.not_in_creative_inventory or 0) == 0 then table.insert(names, name) end
    end
    return names`);
  const plans = known.sort().map((item) => [item, planner.plan([item], 1)]);
  return { catalogue, biomes: map.biomes, known, plans: plans.filter(([, tasks]) => tasks) };
}

/** How many of the game's items have a plan. */
export default async function (seed, game) {
  await using world = await freshWorld(seed, game);
  const { known, plans } = await planEverything(world);
  const ok = plans.length >= (game === "voxelibre" ? 400 : 150);
  return { ok, seconds: 0, note: `${plans.length} of ${known.length} items have a plan` };
}
