import type { Context } from "tagalong";
import { distance as between } from "./approach.ts";
import type { Catalogue, Position } from "./catalogue.ts";
import { Explorer } from "./explorer.ts";
import { type Game, readBody } from "./orders.ts";

export interface Search {
  block?: string;
  biome?: string;
  distance: number;
}

/** Where to head, and how to tell on the way that it has been found. */
interface Quarry {
  biomes: string[];
  look(): Promise<object | undefined>;
}

/** A leg ends a few blocks short of its aim. */
const MIN_LEG = 16;
const MAX_STALLS = 4;
const plain = (name: string): string => name.toLowerCase().replace(/[ _]/g, "");

async function blockQuarry(game: Game, material: string): Promise<Quarry> {
  const search = () =>
    game.order<{ matches: object[]; names: string[] }>("search_blocks", {
      material,
      range: 40,
      limit: 1,
      with_names: true,
    });
  const { names } = await search();
  const { sources } = await game.order<Catalogue>("get_catalogue");
  const biomes = sources.filter(({ block }) => names.includes(block)).flatMap((
    it,
  ) => [...it.biomes, it.block]);
  return { biomes, look: async () => (await search()).matches[0] };
}

function biomeQuarry(game: Game, text: string, known: string[]): Quarry {
  const biomes = known.filter((name) => plain(name).includes(plain(text)));
  if (!biomes.length) {
    throw new Error(
      `No ${text} lies on low land within 2,000 blocks. These do: ${known.join(", ")}.`,
    );
  }
  return {
    biomes,
    async look(): Promise<object | undefined> {
      const { biome = "" } = await game.order<{ biome?: string }>("survey");
      if (biomes.includes(biome)) return { biome, position: (await readBody(game)).position };
    },
  };
}

export async function explore(
  { block, biome, distance }: Search,
  { game, progress }: Context,
): Promise<object> {
  if (!block === !biome) throw new Error("Give either block or biome.");
  let here: Position = (await readBody(game)).position;
  const explorer = new Explorer(game, here);
  const known = await explorer.readMap();
  const quarry = block ? await blockQuarry(game, block) : biomeQuarry(game, biome!, known);
  for (let walked = 0, stalls = 0;;) {
    const found = await quarry.look();
    if (found) return found;
    const outcome = `No ${block ?? biome} was found in ${Math.round(walked)} blocks of walking.`;
    if (walked >= distance) throw new Error(outcome);
    progress({ fraction: walked / distance, message: `looking for ${block ?? biome}` });
    // A block is seen from afar, but a biome must be stood in.
    if (block || stalls) explorer.markSearched(here);
    const problem = await explorer.advance(quarry.biomes, {}, Math.max(MIN_LEG, distance - walked));
    const { position } = await readBody(game), leg = between(here, position);
    stalls = leg < 8 ? stalls + 1 : 0;
    if (stalls === MAX_STALLS) throw new Error(`${outcome} ${problem?.message ?? ""}`.trim());
    [here, walked] = [position, walked + leg];
  }
}
