import { command, type Context, type Position, z } from "tagalong";

type Stacks = { item: string; count: number }[];

/** Its own furnace, set down beside it, or else the nearest. */
async function findFurnace(game: Context["game"]): Promise<{ at: Position; own: boolean }> {
  let refusal;
  try {
    const { position } = await game.order<{ position: Position }>("set_down", { item: "furnace" });
    return { at: position, own: true };
  } catch (error) {
    if ((error as { code?: string }).code !== "game_refused") throw error;
    refusal = error;
  }
  const { matches } = await game.order<{ matches: { material: string; position: Position }[] }>(
    "search_blocks",
    { material: "furnace" },
  );
  const nearest = matches.find(({ material }) => /:furnace(_active)?$/.test(material));
  if (nearest) return { at: nearest.position, own: false };
  const { inventory = [] } = await game.state({ names: ["inventory"] });
  if (inventory.some(({ item }) => item.endsWith(":furnace"))) throw refusal;
  throw new Error("The companion carries no furnace, and none is near. Obtain one.");
}

export default command({
  description: "Cook a carried item in a furnace: the companion's own, or the nearest.",
  input: {
    item: z.string().min(1).describe("What goes in, such as iron_lump"),
    count: z.int().min(1).max(99).default(1),
    fuel: z.string().min(1).optional().describe("By default, coal, planks or logs"),
  },
  requires: ["set_down", "tend_furnace", "put_in_chest", "take_from_chest"],
  listed: false,
  async run({ item, count, fuel }, { game }) {
    const { at, own } = await findFurnace(game);
    const view = () => game.order<Record<"src" | "dst", Stacks>>("view_chest", { ...at });
    const take = (list: string) =>
      game.order<{ taken: Stacks }>("take_from_chest", { ...at, list });
    const before = await view();
    if (before.src.length || before.dst.length) {
      throw new Error(`The furnace is in use. Empty it first: ${JSON.stringify(before)}`);
    }

    const taken: Stacks = [];
    let refusal: unknown;
    try {
      await game.order("put_in_chest", { ...at, list: "src", item, count });
      const tend = () =>
        game.order<{ full?: true }>("tend_furnace", { ...at, ...fuel && { fuel } });
      while ((await tend())?.full) taken.push(...(await take("dst")).taken);
    } catch (error) {
      if ((error as { code?: string }).code !== "game_refused") throw error;
      refusal = error;
    }
    const after = await view();
    if (after.src.length) await take("src");
    if (after.dst.length) taken.push(...(await take("dst")).taken);
    // Without a pickaxe, or with someone's things in it, the furnace stays where it is.
    const left = own &&
      await game.order("dig", { ...at, keep: true }).then(() => false, (error) => {
        if (error.code !== "game_refused") throw error;
        return true;
      });
    if (refusal) throw refusal;
    return { taken, ...left && { furnace_left_at: at } };
  },
});
