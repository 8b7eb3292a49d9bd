import { command, type Position, z } from "tagalong";

type Stacks = { item: string; count: number }[];

const total = (stacks: Stacks): number => stacks.reduce((sum, { count }) => sum + count, 0);

export default command({
  description: "Luanti: cook an item in the nearest furnace, wait, and take the result.",
  input: {
    item: z.string().min(1).describe("What goes in, such as iron_lump"),
    count: z.int().min(1).max(99).default(1),
    fuel: z.string().min(1).default("default:coal_lump"),
  },
  listed: false,
  async run({ item, count, fuel }, { game, progress }) {
    const furnaces = (parameters = {}) =>
      game.order<{ matches: { material: string; position: Position }[] }>(
        "search_blocks",
        { material: "furnace", limit: 1, ...parameters },
      ).then(({ matches }) => matches[0]);
    const at = (await furnaces())?.position;
    if (!at) throw new Error("There is no furnace nearby. Craft one and place it.");
    const view = () => game.order<Record<"src" | "dst" | "fuel", Stacks>>("view_chest", { ...at });
    const put = (list: string, item: string, count: number) =>
      game.order<{ put: Stacks }>("put_in_chest", { ...at, list, item, count });

    let contents = await view();
    if (contents.src.length || contents.dst.length) {
      throw new Error(`The furnace is in use. Empty it first: ${JSON.stringify(contents)}`);
    }
    const loaded = total((await put("src", item, count)).put);
    // A furnace lights within a second or so. One that stays cold with fuel cannot cook the item.
    for (let cold = 0; total((contents = await view()).src) > 0;) {
      progress({ fraction: 1 - total(contents.src) / loaded });
      const burning = (await furnaces({ ...at, range: 0 }))?.material.endsWith("_active");
      cold = burning ? 0 : cold + 1;
      if (cold > 5) {
        await game.order("take_from_chest", { ...at, list: "src" });
        throw new Error(`The furnace does not cook ${item}, which was taken back.`);
      }
      if (!burning && !contents.fuel.length) await put("fuel", fuel, 1);
      await game.order("wait", { seconds: 1 });
    }
    return await game.order("take_from_chest", { ...at, list: "dst" });
  },
});
