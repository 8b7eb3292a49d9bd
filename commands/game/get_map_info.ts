import { command, type Position, z } from "tagalong";

/** What a game's `scan` action returns: rows from the top down, "" where there is nothing. */
interface Scan {
  /** From the side, rows run down y; from the top, they run down z. */
  view: "side" | "top";
  /** The centre of the first cell of the first row. */
  left: number;
  top: number;
  rows: string[][];
  /** From the top only: for each cell, the y of feet on its ground, or anything else if unknown. */
  heights?: unknown[][];
}

const SYMBOLS = "#%=+~:o^&$abcdfgjklmnpqrstuvwxyz0123456789";
const MARKS: Record<string, string> = { enemy: "E", item: "i" };

const HEIGHT_COLUMNS = 11;

/** A table of every few cells, since a height is too wide for a cell of the map. */
function heightTable({ left, top, heights }: Scan): string[] {
  if (!heights?.length) return [];
  const every = Math.ceil(heights.length / HEIGHT_COLUMNS), middle = heights.length >> 1;
  const sample = <T>(list: T[]): T[] => list.filter((_, i) => (i - middle) % every === 0);
  const table = [
    ["z\\x", ...sample(heights[0].map((_, i) => left + i))],
    ...sample(heights.map((row, i) => [
      top - i,
      ...sample(row).map((y) => typeof y === "number" ? y : "?"),
    ])),
  ];
  const width = Math.max(...table.flat().map((it) => String(it).length));
  const lines = table.map((row) => row.map((it) => String(it).padStart(width)).join(" "));
  return ["The y to stand at:", ...lines];
}

export default command({
  description: "Draw the terrain around the companion, or around x and y, as a text map.",
  input: {
    range: z.int().min(0).max(40).default(20),
    x: z.number().optional(),
    y: z.number().optional(),
    z: z.number().optional().describe("3D games only"),
  },
  readOnly: true,
  requires: ["scan"],
  async run(args, { game }) {
    const scan = await game.order<Scan>("scan", args);
    const { view, left, top, rows } = scan;
    const state = await game.state({ names: ["position", "human", "entities", "body"] });
    const up = view === "top" ? "z" : "y";
    const materials = [...Map.groupBy(rows.flat().filter(Boolean), (material) => material)]
      .sort(([, a], [, b]) => b.length - a.length);
    const symbols = new Map(materials.map(([material], i) => [material, SYMBOLS[i] ?? "?"]));
    const cells = rows.map((row) => row.map((material) => symbols.get(material) ?? "."));
    const legend = new Set(
      [...symbols].map(([name, symbol]) => `${symbol} ${JSON.stringify(name)}`),
    );

    function mark(position: Position | undefined, symbol: string, meaning: string): void {
      const row = cells[Math.round(top - (position?.[up] ?? NaN))];
      const column = Math.round((position?.x ?? NaN) - left);
      if (row?.[column] === undefined) return;
      row[column] = symbol;
      legend.add(`${symbol} ${meaning}`);
    }
    for (const { type, position } of state.entities ?? []) {
      mark(position, MARKS[type] ?? "*", JSON.stringify(type));
    }
    mark(state.human?.position, "H", "the player");
    mark(state.position, "@", state.body === "human" ? "the player" : "the companion");

    return [
      `Seen from the ${view}. A cell is 1 unit; rows start at x=${left} and end with their ${up}.`,
      // Models miscount rows, so each names its own place.
      ...cells.map((row, i) => `${row.join("")} ${+(top - i).toFixed(2)}`),
      `Legend: . empty, ${[...legend].join(", ")}`,
      ...heightTable(scan),
    ].join("\n");
  },
});
