import { command, z } from "tagalong";

type Position = { x: number; y: number; z: number };
type Sources = { items: string[]; positions: Position[] };

/** Below a cliff, all the nearest trees may be out of reach. */
const MAX_FAILURES = 20;
/** Some blocks yield an item only now and then, as leaves do saplings. */
const MAX_EMPTY_DIGS = 60;

/** What keeps the companion from one block keeps it from the rest of that tree or seam. */
const isBeside = (a: Position, b: Position): boolean =>
  Math.hypot(a.x - b.x, (a.y - b.y) / 3, a.z - b.z) < 3;

export default command({
  description: "Luanti: dig natural blocks, never built ones, until the companion has gained " +
    "some of an item. Logs are group:tree; stone yields cobble.",
  input: {
    item: z.string().min(1),
    count: z.int().min(1).max(1000).default(1),
    range: z.int().min(1).max(48).default(32),
  },
  listed: false,
  async run({ item, count, range }, { game, progress }) {
    const find = () => game.order<Sources>("find_sources", { item, range, limit: 300 });
    let { items, positions } = await find();
    async function held(): Promise<number> {
      const { inventory = [] } = await game.state({ names: ["inventory"] });
      return inventory.reduce((sum, it) => sum + (items.includes(it.item) ? it.count : 0), 0);
    }

    const before = await held();
    const failed: Position[] = [];
    let gained = 0, failures = 0, emptyDigs = 0;
    let why = `there is no more within ${range} blocks`;
    const shortfall = (why: string) => new Error(`Gathered ${gained} of ${count} ${item}: ${why}`);
    while (failures < MAX_FAILURES) {
      const next = positions.find((it) => !failed.some((other) => isBeside(it, other)));
      if (!next) break;
      progress({ fraction: gained / count, message: `${gained} of ${count} ${item}` });
      try {
        const dug = await game.order<{ inventory_full?: true }>("dig", { ...next, tunnel: true });
        const now = await held() - before;
        [emptyDigs, failures, gained] = [now > gained ? 0 : emptyDigs + 1, 0, now];
        if (gained >= count) return { gathered: gained, has: before + gained };
        if (dug.inventory_full) throw shortfall("the inventory is full");
        if (emptyDigs === MAX_EMPTY_DIGS) throw shortfall(`${emptyDigs} blocks yielded none`);
      } catch (error) {
        const { code, message } = error as Error & { code?: string };
        if (code !== "game_refused") throw error;
        failed.push(next);
        failures++;
        why = message;
      }
      ({ items, positions } = await find().catch((error) => {
        throw error.code === "game_refused" ? shortfall(error.message) : error;
      }));
    }
    throw shortfall(why);
  },
});
