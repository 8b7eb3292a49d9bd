import type { Position } from "../obtain/catalogue.ts";
import type { Game } from "../obtain/orders.ts";

const MAX_BLOCKS = 4096;
export const AIR = "air";

type Block = { material: string; natural?: boolean; replaceable?: boolean };

export interface Cell {
  position: Position;
  /** As the legend has it, and the exact names that this can mean. */
  item: string;
  names: string[];
}

export const looksBuilt = ({ natural, replaceable }: Block): boolean => !natural && !replaceable;

export const moved = (cells: Cell[], by: Position): Cell[] =>
  cells.map(({ position: { x, y, z }, ...cell }) => ({
    ...cell,
    position: { x: x + by.x, y: y + by.y, z: z + by.z },
  }));

/** The cells of a plan, with its corner at the origin. */
export async function readPlan(
  layers: string[][],
  legend: Record<string, string>,
  game: Game,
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

export async function blocksAt(cells: Cell[], game: Game): Promise<Block[]> {
  const blocks: Block[] = [];
  for (let i = 0; i < cells.length; i += MAX_BLOCKS) {
    const positions = cells.slice(i, i + MAX_BLOCKS).map(({ position }) => position);
    blocks.push(...(await game.order<{ blocks: Block[] }>("get_blocks", { positions })).blocks);
  }
  return blocks;
}

/** The cells that differ from the plan, each with what is there. */
export async function unfinished(cells: Cell[], game: Game): Promise<(Cell & Block)[]> {
  const blocks = await blocksAt(cells, game);
  // A door or a torch becomes a block whose name only starts with the item's.
  const isVariant = (material: string, name: string): boolean =>
    material.startsWith(name) &&
    /^(_[a-d]|_[bt]_\d|_wall|_ceiling)?$/.test(material.slice(name.length));
  return cells.map((cell, i) => ({ ...cell, ...blocks[i] }))
    .filter(({ material }) => material !== "doors:hidden")
    .filter(({ names, material }) => !names.some((name) => isVariant(material, name)));
}

/** Each item that there is too little of, with how many the cells take and how many are lacking. */
export async function shortages(
  cells: Cell[],
  game: Game,
): Promise<{ item: string; count: number; lacking: number }[]> {
  const { inventory = [] } = await game.state({ names: ["inventory"] });
  return [...Map.groupBy(cells, ({ item }) => item)].map(([item, needed]) => {
    const held = inventory.filter((it) => needed[0].names.includes(it.item));
    const lacking = needed.length - held.reduce((sum, { count }) => sum + count, 0);
    return { item, count: needed.length, lacking };
  }).filter(({ item, lacking }) => item !== AIR && lacking > 0);
}
