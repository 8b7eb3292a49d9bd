import type { Position } from "../obtain/catalogue.ts";
import type { Game } from "../obtain/orders.ts";
import { AIR, blocksAt, type Cell, looksBuilt, moved } from "./cells.ts";

type Scan = { left: number; top: number; rows: string[][]; heights: (number | false)[][] };

const SITE_RANGE = 24;
const ELBOW_ROOM = 2;
const MAX_SITES = 60;

/** The air just outside each gap or door in the lowest layer's edge. */
export function doorsteps(cells: Cell[]): Cell[] {
  const taken = new Set(cells.map(({ position: { x, z } }) => `${x} ${z}`));
  const isWayIn = ({ position, names }: Cell): boolean =>
    position.y <= 1 && names.some((name) => name === AIR || /[:_]door(_|$)/.test(name));
  const steps = cells.filter(isWayIn).flatMap(({ position: { x, y, z } }) =>
    [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]]
      .filter(([x, z]) => !taken.has(`${x} ${z}`))
      .flatMap(([x, z]) => [{ x, y, z }, { x, y: y + 1, z }])
  );
  return steps.map((position) => ({ position, item: AIR, names: [AIR] }));
}

/** The corner of the most level, dry and unbuilt ground nearby that the cells fit on. */
export async function findSite(cells: Cell[], game: Game): Promise<Position> {
  const { left, top, rows, heights } = await game.order<Scan>("scan", { range: SITE_RANGE });
  const columns = [
    ...new Map(cells.map((it) => [`${it.position.x} ${it.position.z}`, it])).values(),
  ];
  const floor = columns.map((it) => ({ ...it, position: { ...it.position, y: -1 } }));
  const { human, entities = [] } = await game.state({ names: ["human", "entities"] });
  const players = [...entities.filter(({ type }) => type === "player"), ...human ? [human] : []];
  const isOccupied = (corner: Position): boolean =>
    moved(floor, corner).some(({ position: { x, z } }) =>
      players.some(({ position }) => Math.hypot(position.x - x, position.z! - z) < ELBOW_ROOM)
    );
  const sites = heights.flatMap((row, i) =>
    row.flatMap((y, j) => {
      // The most level place of all is often a lake.
      if (y === false || /water|lava/.test(rows[i][j])) return [];
      const roughness = floor.reduce((sum, { position: { x, z } }) => {
        const ground = heights[i - z]?.[j + x] ?? false;
        // A bump can be dug away, but a hollow stays.
        return sum + (ground === false ? Infinity : ground < y ? (y - ground) * 3 : ground - y);
      }, 0);
      const cost = roughness + Math.hypot(i - SITE_RANGE, j - SITE_RANGE) / 8;
      return cost < Infinity ? [{ corner: { x: left + j, y, z: top - i }, cost }] : [];
    })
  );
  const free = sites.sort((a, b) => a.cost - b.cost).values().filter((it) =>
    !isOccupied(it.corner)
  );
  for (const { corner } of free.take(MAX_SITES)) {
    const under = await blocksAt(moved(floor, corner), game);
    if (under.some(({ material, natural }) => material !== AIR && !natural)) continue;
    if (!(await blocksAt(moved(cells, corner), game)).some(looksBuilt)) return corner;
  }
  throw new Error(`No open ground within ${SITE_RANGE} blocks fits the plan. Give x, y and z.`);
}
