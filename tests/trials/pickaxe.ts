import { freshWorld, tryObtaining } from "./world.ts";

const PICKAXES = { minetest_game: "default:pick_steel", voxelibre: "mcl_tools:pick_iron" };

/** One `obtain` gets an iron or steel pickaxe, and comes back alive. */
export default async function (seed, game) {
  await using world = await freshWorld(seed, game);
  return await tryObtaining(world, PICKAXES[game], 30);
}
