import { command, type Context, z } from "tagalong";

const MAX_BLOCKS = 4096;
const AIR = "air";

type Position = { x: number; y: number; z: number };
type Block = { material: string; natural?: boolean; replaceable?: boolean };

interface Cell {
  position: Position;
  /** As the legend has it, and the exact names that this can mean. */
  item: string;
  names: string[];
}

const show = ({ x, y, z }: Position): string => `(${x}, ${y}, ${z})`;

/** The cells that differ from the plan, each with what is there. */
async function unfinished(cells: Cell[], game: Context["game"]): Promise<(Cell & Block)[]> {
  const positions = cells.map(({ position }) => position);
  const { blocks } = await game.order<{ blocks: Block[] }>("get_blocks", { positions });
  // A door or a torch becomes a block whose name only starts with the item's.
  const isVariant = (material: string, name: string) =>
    material.startsWith(name) && /^(_[a-d]|_wall|_ceiling)?$/.test(material.slice(name.length));
  return cells.map((cell, i) => ({ ...cell, ...blocks[i] }))
    .filter(({ material }) => material !== "doors:hidden")
    .filter(({ names, material }) => !names.some((name) => isVariant(material, name)));
}

async function expectMaterials(cells: Cell[], game: Context["game"]): Promise<void> {
  const { inventory = [] } = await game.state({ names: ["inventory"] });
  const short = [...Map.groupBy(cells, ({ item }) => item)].flatMap(([item, needed]) => {
    const held = inventory.filter((it) => needed[0].names.includes(it.item));
    const lacking = needed.length - held.reduce((sum, { count }) => sum + count, 0);
    return item !== AIR && lacking > 0 ? [`${lacking} ${item}`] : [];
  });
  if (short.length) throw new Error(`Nothing was built: it needs ${short.join(" and ")} more.`);
}

export default command({
  description: "Luanti: build from a plan, clearing natural ground in its way. Run again, it " +
    "does only what is left.",
  input: {
    x: z.int(),
    y: z.int(),
    z: z.int().describe("x, y and z are the plan's lowest corner"),
    layers: z.array(z.array(z.string())).min(1).describe(
      'From the bottom up. Rows run along z, letters along x; "." is air, a space is left alone',
    ),
    legend: z.record(z.string(), z.string()).describe('Such as {"#": "group:wood"}'),
    replace: z.boolean().default(false).describe("May also dig what someone built"),
  },
  listed: false,
  async run({ layers, legend, replace, ...corner }, { game, progress }) {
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
          const position = { x: corner.x + x, y: corner.y + y, z: corner.z + z };
          if (cells.push({ position, ...meaning }) > MAX_BLOCKS) {
            throw new Error(`A plan has at most ${MAX_BLOCKS} blocks. Build it in parts.`);
          }
        }
      }
    }

    let left = await unfinished(cells, game);
    const built = left.find(({ natural, replaceable }) => !natural && !replaceable);
    if (built && !replace) {
      const advice = "Move the plan, or pass replace: true.";
      throw new Error(`${built.material} at ${show(built.position)} looks built. ${advice}`);
    }
    await expectMaterials(left, game);

    const counts = { dig: 0, place: 0 };
    const refusals = new Map<Position, string>();
    async function attempt(action: "dig" | "place", at: Position, item?: string): Promise<void> {
      try {
        await game.order(action, { ...at, ...item && { item }, tunnel: true });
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
      for (const { position, item, material, replaceable } of left.toReversed()) {
        if (item === AIR ? material !== AIR : !replaceable) await attempt("dig", position);
      }
      for (const [i, { position, item }] of left.entries()) {
        progress({ fraction: 1 - (left.length - i) / cells.length });
        if (item !== AIR) await attempt("place", position, item);
      }
      left = await unfinished(cells, game);
    }
    if (!left.length) return { placed: counts.place, dug: counts.dig };
    const [{ position }] = left;
    const why = refusals.get(position) ?? "it does not stay as placed";
    throw new Error(`${left.length} blocks are left, such as ${show(position)}: ${why}`);
  },
});
