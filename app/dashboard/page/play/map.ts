/** Paints terrain and bodies. The map is a picture of the game, so it is dark in both themes. */
import type { Point, Scan, Scene } from "../wire.ts";

export interface Sight {
  scene: Scene;
  focus: Point;
  scan?: Scan;
}

const AIR = "#151b26";
const INK = "#10151d";

/** Games name their materials freely, so a word in the name picks the colour. */
const COLOURS: [RegExp, string][] = [
  [/water|ice/, "#2f6fb5"],
  [/lava|fire|magma/, "#f06a35"],

  [/grass|lea[fv]|moss|plant/, "#4f8a55"],
  [/sand/, "#b9a676"],
  [/snow/, "#d5dde6"],
  [/dirt|soil|mud|clay/, "#6b5341"],
  [/wood|tree|log|plank|ladder/, "#b08650"],
  [/spike|thorn/, "#d9737a"],
  [/rock|stone|gravel|cobble/, "#39445a"],
];

/** Drawn as specks in rock. */
const VEINS: [RegExp, string][] = [
  [/crystal|diamond|mese/i, "#a898ee"],
  [/(^|[^a-z])ore|stone_with_/i, "#c49a72"],
];

const colours = new Map<string, string>();

function colourOf(material: string): string {
  if (!colours.has(material)) {
    const known = COLOURS.find(([words]) => words.test(material.toLowerCase()))?.[1];
    const hue = [...material].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
    colours.set(material, known ?? `hsl(${hue} 22% 42%)`);
  }
  return colours.get(material)!;
}

export function paint(canvas: HTMLCanvasElement, { scene, focus, scan }: Sight): void {
  const width = canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const cell = 2 * Math.ceil(Math.max(width / 36, 14 * devicePixelRatio) / 2);
  const [columns, rows] = [width / cell, height / cell];
  const isFromTop = scan ? scan.view === "top" : focus.z !== undefined;
  const up = (point: Point): number => isFromTop ? point.z ?? 0 : point.y;
  // The window on the world, in cells, kept inside what was scanned.
  const left = frame(focus.x, columns, scan?.left, scan?.rows[0]?.length);
  const top = -frame(-up(focus), rows, scan && -scan.top, scan?.rows.length);

  const pen = canvas.getContext("2d")!;
  // Whole pixels and an even cell, or seams would show between the cells.
  const [across, down] = [Math.round(-left * cell), Math.round(top * cell)];
  function at(x: number, y: number, draw: () => void): void {
    pen.setTransform(cell, 0, 0, cell, across + Math.round(x * cell), down - Math.round(y * cell));
    draw();
  }
  pen.fillStyle = AIR;
  pen.fillRect(0, 0, width, height);
  scan?.rows.forEach((row, i) =>
    row.forEach((material, j) => {
      const [x, y] = [scan.left + j, scan.top - i];
      const isSurface = !isFromTop && scan.rows[i - 1]?.[j] === "";
      if (material) at(x, y, () => block(pen, material, isSurface, x * 7 + y * y * 13 + x * x * y));
    })
  );
  const { items = [], others = [] } = Object.groupBy(
    scene.entities,
    ({ type }) => type === "item" ? "items" : "others",
  );
  for (const { type, position } of [...items, ...others]) {
    at(position.x, up(position), () => entity(pen, type));
  }
  const bodies = [[scene.human, "#f2a33c", 1.25], [scene.companion, "#2fc7b5", 0.95]] as const;
  for (const [point, colour, tall] of bodies) {
    if (!point) continue;
    // One that is out of sight waits faintly at the edge, to show which way it went.
    const x = clamp(point.x, left + 0.5, left + columns - 0.5);
    const y = clamp(up(point), top - rows + 0.5, top - 0.5);
    pen.globalAlpha = x === point.x && y === up(point) ? 1 : 0.45;
    at(x, y, () => body(pen, colour, tall));
  }
}

/** Where a window of `size` cells begins: around `centre`, but inside the known cells. */
function frame(centre: number, size: number, first?: number, count = 0): number {
  const start = centre - size / 2;
  if (first === undefined) return start;
  const [low, high] = [first - 0.5, first - 0.5 + count - size];
  return high < low ? (low + high) / 2 : clamp(start, low, high);
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

type Pen = CanvasRenderingContext2D;

/** Shapes are in cells, around the centre of their own. */
function fill(pen: Pen, colour: string, path: string): void {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

function block(pen: Pen, material: string, isSurface: boolean, grain: number): void {
  const vein = VEINS.find(([words]) => words.test(material))?.[1];
  const colour = colourOf(vein ? "rock" : material);
  if (/ladder/i.test(material)) {
    const rails = "M-.36-.5h.12v1h-.12zM.24-.5h.12v1h-.12z";
    return fill(pen, colour, `${rails}M-.3-.3h.6v.1h-.6zM-.3.2h.6v.1h-.6z`);
  }
  if (/spike/i.test(material)) {
    return fill(pen, colour, "M-.5.5l.17-.7.16.7.17-.8.17.8.16-.7.17.7z");
  }
  pen.fillStyle = colour;
  pen.fillRect(-0.5, -0.5, 1, 1);
  pen.fillStyle = `rgb(0 0 0 / ${Math.abs(Math.round(grain)) % 5 * 0.022})`;
  pen.fillRect(-0.5, -0.5, 1, 1);
  if (vein) fill(pen, vein, "M-.3-.25h.26v.26h-.26zM.1-.1h.18v.18H.1zM-.1.16h.16v.16H-.1z");
  if (isSurface) fill(pen, "rgb(255 255 255 / 0.22)", "M-.5-.5h1v.14h-1z");
}

function entity(pen: Pen, type: string): void {
  if (type === "item") return fill(pen, "#f4e9c9", "M0-.15l.3.3-.3.3-.3-.3z");
  fill(pen, type === "enemy" ? "#f0616d" : "#aab6c8", "M-.5.5a.5.65 0 0 1 1 0z");
  fill(pen, INK, "M-.22.12h.13v.15h-.13zM.09.12h.13v.15h-.13z");
}

function body(pen: Pen, colour: string, tall: number): void {
  const glow = pen.createRadialGradient(0, 0, 0.3, 0, 0, 2.6);
  glow.addColorStop(0, `${colour}38`);
  glow.addColorStop(1, `${colour}00`);
  pen.fillStyle = glow;
  pen.fillRect(-3, -3, 6, 6);
  const head = 0.5 - tall + 0.42;
  fill(pen, colour, `M-.42.5V${head}a.42.42 0 0 1 .84 0V.5z`);
  fill(pen, INK, `M-.1 ${head - 0.05}h.12v.2h-.12zM.14 ${head - 0.05}h.12v.2h-.12z`);
}
