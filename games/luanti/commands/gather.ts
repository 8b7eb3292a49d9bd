import { command, type Context, z } from "tagalong";

type Position = { x: number; y: number; z: number };
type Wish = { item: string; count: number; range: number; spare?: Record<string, number> };
type Reason = "none left" | "out of reach" | "no tool" | "full" | "unlucky";
type Dug = { inventory_full?: true; tool_broke?: string };
type Sources = { items: string[]; positions: Position[] };

/** Below a cliff, all the nearest trees may be out of reach. */
const MAX_FAILURES = 20;
/** Some blocks yield an item only now and then, as leaves do saplings. */
const MAX_EMPTY_DIGS = 60;

export class Shortfall extends Error {
  constructor(message: string, readonly reason: Reason, readonly gained: number) {
    super(message);
  }
}

/** `spare` says how many of each item not to climb or bridge with. */
export async function gather({ item, count, range, spare }: Wish, { game, progress }: Context) {
  const avoid: Position[] = [];
  const find = () =>
    game.order<Sources>("find_sources", { item, range, limit: 1, avoid: avoid.slice(-100) });
  let { items, positions: [next] } = await find();
  async function held(): Promise<number> {
    const { inventory = [] } = await game.state({ names: ["inventory"] });
    return inventory.reduce((sum, it) => sum + (items.includes(it.item) ? it.count : 0), 0);
  }

  const before = await held();
  const kept = { ...spare, ...Object.fromEntries(items.map((it) => [it, before + count])) };
  let gained = 0, failures = 0, emptyDigs = 0, broken = "";
  let obstacle: string | undefined;
  const shortfall = (reason: Reason, why: string) =>
    new Shortfall(`Gathered ${gained} of ${count} ${item}: ${why}`, reason, gained);
  while (next && failures < MAX_FAILURES) {
    progress({ fraction: gained / count, message: `${gained} of ${count} ${item}` });
    try {
      const dug = await game.order<Dug>("dig", { ...next, tunnel: true, spare: kept });
      const now = await held() - before;
      [emptyDigs, failures, gained] = [now > gained ? 0 : emptyDigs + 1, 0, now];
      if (dug.tool_broke) broken = ` Its ${dug.tool_broke} broke.`;
      if (gained >= count) break;
      if (dug.inventory_full) throw shortfall("full", "the inventory is full");
      if (emptyDigs === MAX_EMPTY_DIGS) {
        throw shortfall("unlucky", `${emptyDigs} blocks yielded none`);
      }
    } catch (error) {
      const { code, message } = error as Error & { code?: string };
      if (code !== "game_refused") throw error;
      avoid.push(next);
      failures++;
      obstacle = message;
    }
    ({ items, positions: [next] } = await find().catch((error) => {
      throw error.code === "game_refused" ? shortfall("no tool", error.message + broken) : error;
    }));
  }
  await game.order("climb_down");
  if (gained >= count) return { gathered: gained, has: await held() };
  if (obstacle) throw shortfall("out of reach", obstacle);
  throw shortfall("none left", `there is no more within ${range} blocks`);
}

export default command({
  description: "Dig nearby wild blocks until the companion has gained some of an item. " +
    "It makes no tools; obtain does.",
  input: {
    item: z.string().min(1),
    count: z.int().min(1).max(1000).default(1),
    range: z.int().min(1).max(48).default(32),
  },
  requires: ["find_sources", "dig", "climb_down"],
  listed: false,
  run: gather,
});
