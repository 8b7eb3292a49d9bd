import { command, type Context, z } from "tagalong";

const MAX_BLOCKS = 4096;
const SITE_RANGE = 24;
const MAX_SITES = 60;
const MAX_ROUNDS = 3;
const AIR = "air";

type Position = { x: number; y: number; z: number };
type Scan = { left: number; top: number; heights: (number | false)[][] };
type Block = { material: string; natural?: boolean; replaceable?: boolean };

interface Cell {
  position: Position;
  /** As the legend has it, and the exact names that this can mean. */
  item: string;
  names: string[];
}

const show = ({ x, y, z }: Position): string => `(${x}, ${y}, ${z})`;

const looksBuilt = ({ natural, replaceable }: Block): boolean => !natural && !replaceable;

async function blocksAt(cells: Cell[], game: Context["game"]): Promise<Block[]> {
  const blocks: Block[] = [];
  for (let i = 0; i < cells.length; i += MAX_BLOCKS) {
    const positions = cells.slice(i, i + MAX_BLOCKS).map(({ position }) => position);
    blocks.push(...(await game.order<{ blocks: Block[] }>("get_blocks", { positions })).blocks);
  }
  return blocks;
}

/** The cells that differ from the plan, each with what is there. */
async function unfinished(cells: Cell[], game: Context["game"]): Promise<(Cell & Block)[]> {
  const blocks = await blocksAt(cells, game);
  // A door or a torch becomes a block whose name only starts with the item's.
  const isVariant = (material: string, name: string) =>
    material.startsWith(name) &&
    /^(_[a-d]|_[bt]_\d|_wall|_ceiling)?$/.test(material.slice(name.length));
  return cells.map((cell, i) => ({ ...cell, ...blocks[i] }))
    .filter(({ material }) => material !== "doors:hidden")
    .filter(({ names, material }) => !names.some((name) => isVariant(material, name)));
}

/** Each item that there is too little of, with how many the cells take and how many are lacking. */
async function shortages(cells: Cell[], game: Context["game"]) {
  const { inventory = [] } = await game.state({ names: ["inventory"] });
  return [...Map.groupBy(cells, ({ item }) => item)].map(([item, needed]) => {
    const held = inventory.filter((it) => needed[0].names.includes(it.item));
    const lacking = needed.length - held.reduce((sum, { count }) => sum + count, 0);
    return { item, count: needed.length, lacking };
  }).filter(({ item, lacking }) => item !== AIR && lacking > 0);
}

/** The cells of a plan, with its corner at the origin. */
async function readPlan(
  layers: string[][],
  legend: Record<string, string>,
  game: Context["game"],
): Promise<Cell[]> {
  const meanings = new Map([[".", { item: AIR, names: [AIR] }]]);
  for (const [letter, item] of Object.entries(legend)) {
    const { items } = await game.order<{ items: string[] }>("get_recipes", { item });
    meanings.set(letter, { item, names: items });
  }
  const cells: Cell[] = [];
  for (const [y, rows] of layers.entries()) {
    for (const [z, row] of rows.entries()) {
      for (const [x, letter] of [...row].entries()) {
        const meaning = meanings.get(letter);
        if (!meaning && letter === " ") continue;
        if (!meaning) throw new Error(`The legend lacks ${JSON.stringify(letter)}.`);
        const position = { x, y, z };
        if (cells.push({ position, ...meaning }) > MAX_BLOCKS) {
          throw new Error(`A plan has at most ${MAX_BLOCKS} blocks. Build it in parts.`);
        }
      }
    }
  }
  return cells;
}

/** The air just outside each gap or door in the lowest layer's edge. */
function doorsteps(cells: Cell[]): Cell[] {
  const taken = new Set(cells.map(({ position: { x, z } }) => `${x} ${z}`));
  const isWayIn = ({ position, names }: Cell) =>
    position.y <= 1 && names.some((name) => name === AIR || /[:_]door(_|$)/.test(name));
  const steps = cells.filter(isWayIn).flatMap(({ position: { x, y, z } }) =>
    [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]]
      .filter(([x, z]) => !taken.has(`${x} ${z}`))
      .flatMap(([x, z]) => [{ x, y, z }, { x, y: y + 1, z }])
  );
  return steps.map((position) => ({ position, item: AIR, names: [AIR] }));
}

const moved = (cells: Cell[], by: Position): Cell[] =>
  cells.map(({ position: { x, y, z }, ...cell }) => ({
    ...cell,
    position: { x: x + by.x, y: y + by.y, z: z + by.z },
  }));

/** The corner of the most level, dry and unbuilt ground nearby that the cells fit on. */
async function findSite(cells: Cell[], game: Context["game"]): Promise<Position> {
  const { left, top, heights } = await game.order<Scan>("scan", { range: SITE_RANGE });
  const columns = [
    ...new Map(cells.map((it) => [`${it.position.x} ${it.position.z}`, it])).values(),
  ];
  const floor = columns.map((it) => ({ ...it, position: { ...it.position, y: -1 } }));
  const sites = heights.flatMap((row, i) =>
    row.flatMap((y, j) => {
      if (y === false) return [];
      const roughness = floor.reduce((sum, { position: { x, z } }) => {
        const ground = heights[i - z]?.[j + x] ?? false;
        // A bump can be dug away, but a hollow stays.
        return sum + (ground === false ? Infinity : ground < y ? (y - ground) * 3 : ground - y);
      }, 0);
      const cost = roughness + Math.hypot(i - SITE_RANGE, j - SITE_RANGE) / 8;
      return cost < Infinity ? [{ corner: { x: left + j, y, z: top - i }, cost }] : [];
    })
  );
  const wet: Position[] = [];
  let tries = 0;
  for (const { corner } of sites.sort((a, b) => a.cost - b.cost)) {
    // The most level place of all is often a lake.
    if (wet.some(({ y }) => y === corner.y) && tries > MAX_SITES / 2) continue;
    if (++tries > MAX_SITES) break;
    const under = await blocksAt(moved(floor, corner), game);
    if (under.some(({ material, natural }) => material !== AIR && !natural)) wet.push(corner);
    else if (!(await blocksAt(moved(cells, corner), game)).some(looksBuilt)) return corner;
  }
  throw new Error(`No open ground within ${SITE_RANGE} blocks fits the plan. Give x, y and z.`);
}

export default command({
  description: "Build from layers of text, at x, y and z or else on level ground nearby. " +
    "Run again at the same place, it does only what is left.",
  input: {
    x: z.int().optional(),
    y: z.int().optional(),
    z: z.int().optional().describe("x, y and z are the plan's lowest corner"),
    layers: z.array(z.array(z.string())).min(1).describe(
      'From the bottom up. Rows run along z, letters along x; "." is air, a space is left alone',
    ),
    legend: z.record(z.string(), z.string()).describe('Such as {"#": "group:wood"}'),
    replace: z.boolean().default(false).describe("May also dig what someone built"),
    obtain: z.boolean().default(false).describe("First obtain the materials that it lacks"),
  },
  requires: ["get_blocks", "get_recipes", "scan", "dig", "place", "climb_down"],
  listed: false,
  async run({ layers, legend, replace, obtain, x, y, z }, { game, call, progress }) {
    const given = [x, y, z].filter((it) => it !== undefined).length;
    if (given % 3) throw new Error("Give all of x, y and z, or none.");
    const plan = await readPlan(layers, legend, game);
    if (!given) plan.push(...doorsteps(plan));

    async function supply(cells: Cell[]): Promise<void> {
      // One material may be used up in making another.
      for (let round = 0; obtain && round < MAX_ROUNDS; round++) {
        for (const { item, count } of await shortages(cells, game)) {
          await call("obtain", { item, count: Math.min(count, 1000) });
        }
      }
      const short = (await shortages(cells, game)).map((it) => `${it.lacking} ${it.item}`);
      const advice = obtain ? "" : " obtain: true gets it.";
      if (short.length) {
        throw new Error(`Nothing was built: it needs ${short.join(" and ")} more.${advice}`);
      }
    }
    // Before the site is chosen, since getting them leaves holes.
    if (!given) await supply(plan);
    const corner = given ? { x, y, z } as Position : await findSite(plan, game);
    const cells = moved(plan, corner);

    let left = await unfinished(cells, game);
    const built = left.find(looksBuilt);
    if (built && !replace) {
      const advice = "Move the plan, or pass replace: true.";
      throw new Error(`${built.material} at ${show(built.position)} looks built. ${advice}`);
    }
    await supply(left);
    left = await unfinished(cells, game);

    /** What the rest of the plan takes, which must not go into scaffolding. */
    let spare: Record<string, number> = {};
    function reserve(rest: Cell[]): void {
      spare = {};
      for (const name of rest.flatMap(({ names }) => names)) spare[name] = (spare[name] ?? 0) + 1;
    }
    const counts = { dig: 0, place: 0 };
    const refusals = new Map<Position, string>();
    async function attempt(action: "dig" | "place", at: Position, item?: string): Promise<void> {
      try {
        await game.order(action, { ...at, ...item && { item }, tunnel: true, spare });
        counts[action]++;
      } catch (error) {
        if ((error as { code?: string }).code !== "game_refused") throw error;
        // A block that could not be dug is also in the way, but that is not the cause.
        if (!refusals.has(at)) refusals.set(at, (error as Error).message);
      }
    }
    // A block with nothing to rest against yet gets another chance in the next pass.
    for (let before = Infinity; left.length && left.length < before;) {
      before = left.length;
      refusals.clear();
      reserve(left);
      for (const { position, item, material, replaceable } of left.toReversed()) {
        if (item === AIR ? material !== AIR : !replaceable) await attempt("dig", position);
      }
      for (const [i, { position, item }] of left.entries()) {
        progress({ fraction: 1 - (left.length - i) / cells.length });
        reserve(left.slice(i));
        if (item !== AIR) await attempt("place", position, item);
      }
      await game.order("climb_down");
      left = await unfinished(cells, game);
    }
    if (!left.length) return { placed: counts.place, dug: counts.dig, ...!given && { corner } };
    const [{ position }] = left;
    const why = refusals.get(position) ?? "it does not stay as placed";
    throw new Error(
      `${left.length} blocks are left, such as ${show(position)}: ${why}${
        given ? "" : ` The corner is ${show(corner)}.`
      }`,
    );
  },
});
