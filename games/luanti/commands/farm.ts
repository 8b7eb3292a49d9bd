import { command, z } from "tagalong";

type Plot = { x: number; y: number; z: number; overgrown?: true };
type Field = { seeds: string[]; growing: number; ripe: Plot[]; bare: Plot[]; untilled: Plot[] };

const RANGE = 32;

export default command({
  description: "Harvest the ripe crops nearby and sow them again. With plots, it also tills by " +
    "water until the field is that large, getting a hoe and seeds first.",
  input: {
    seed: z.string().min(1).default("wheat seeds"),
    plots: z.int().min(0).max(100).default(0),
  },
  requires: ["survey_field", "use_item", "dig", "place"],
  listed: false,
  async run({ seed, plots }, { game, call, progress }) {
    const survey = () => game.order<Field>("survey_field", { seed, range: RANGE });
    let field = await survey();
    async function seedsHeld(): Promise<number> {
      const { inventory = [] } = await game.state({ names: ["inventory"] });
      return inventory.reduce((sum, it) => sum + (field.seeds.includes(it.item) ? it.count : 0), 0);
    }
    let refusal: string | undefined;
    /** Works on plots until `most` are done. One that is refused does not keep it from the rest. */
    async function each(
      message: string,
      list: Plot[],
      most: number,
      work: (plot: Plot) => Promise<unknown>,
    ): Promise<number> {
      let done = 0;
      for (const plot of list) {
        if (done >= most) break;
        progress({ fraction: done / Math.min(most, list.length), message });
        await work(plot).then(() => done++, (error) => {
          if (error.code !== "game_refused") throw error;
          refusal = error.message;
        });
      }
      return done;
    }
    const above = ({ x, y, z }: Plot) => ({ x, y: y + 1, z });
    const dig = (plot: Plot) => game.order("dig", above(plot));

    const harvested = await each("harvesting", field.ripe, Infinity, dig);
    field = await survey();
    const toTill = plots - field.growing - field.bare.length;
    if (toTill > 0 && !field.untilled.length) {
      throw new Error(`No soil beside water lies within ${RANGE} blocks. Explore for water first.`);
    }
    if (toTill > 0) await call("obtain", { item: "group:hoe" });
    // Tilled soil that is left bare turns back to dirt, so the seeds come first.
    if (plots > field.growing) await call("obtain", { item: seed, count: plots - field.growing });
    const tilled = await each("tilling", (await survey()).untilled, toTill, async (plot) => {
      if (plot.overgrown) await dig(plot);
      await game.order("use_item", { item: "group:hoe", x: plot.x, y: plot.y, z: plot.z });
    });
    const sown = await each(
      "sowing",
      (await survey()).bare,
      await seedsHeld(),
      (plot) => game.order("place", { ...above(plot), item: seed }),
    );
    const { growing, bare } = await survey();
    if (!harvested && !growing && !bare.length) {
      throw new Error(refusal ?? `No field lies within ${RANGE} blocks. Give plots to make one.`);
    }
    return { harvested, tilled, sown, growing, bare: bare.length, refusal };
  },
});
