import { command, z } from "tagalong";

type Plot = { x: number; y: number; z: number; overgrown?: true };
type Field = { seeds: string[]; growing: number; ripe: Plot[]; bare: Plot[]; untilled: Plot[] };

const RANGE = 32;
/** Plots tried beyond those wanted, before it looks elsewhere. */
const SPARE_PLOTS = 5;
const MAX_LEGS = 20;

export default command({
  description: "Harvest the ripe crops nearby and sow them again. With plots, it also tills by " +
    "water until the field is that large, getting a hoe and seeds first.",
  input: {
    seed: z.string().min(1).default("wheat seeds"),
    plots: z.int().min(0).max(100).default(0),
  },
  requires: ["survey_field", "move_to", "use_item", "dig", "place"],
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
    if (toTill > 0) await call("obtain", { item: "group:hoe" });
    // Tilled soil that is left bare turns back to dirt, so the seeds come first.
    if (plots > field.growing) await call("obtain", { item: seed, count: plots - field.growing });
    let tilled = 0;
    const start = (await game.state({ names: ["position"] })).position!;
    for (let leg = 1; toTill > 0; leg++) {
      const untilled = (await survey()).untilled.slice(0, toTill + SPARE_PLOTS);
      const hasField = field.growing + field.bare.length > 0;
      // A spring may water a single block, so a new field holds out for room while it can.
      const isCramped = untilled.length < toTill && !hasField && leg <= MAX_LEGS / 2;
      tilled = await each("tilling", isCramped ? [] : untilled, toTill, async (plot) => {
        await game.order("move_to", { ...above(plot), arrival_distance: 2.5, tunnel: true });
        if (plot.overgrown) await dig(plot);
        await game.order("use_item", { item: "group:hoe", x: plot.x, y: plot.y, z: plot.z });
      });
      if (tilled || hasField) break;
      if (leg > MAX_LEGS) {
        throw new Error(`It found no soil beside open water. ${refusal ?? ""}`.trim());
      }
      // Outward in a spiral.
      const radius = RANGE * 1.5 * Math.sqrt(leg), angle = Math.sqrt(leg) * 4;
      const next = {
        x: start.x + radius * Math.cos(angle),
        y: 0,
        z: start.z! + radius * Math.sin(angle),
      };
      await each(
        "looking for soil beside water",
        [next],
        1,
        ({ x, z }) => game.order("move_to", { x, z, arrival_distance: 8, tunnel: true }),
      );
    }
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
