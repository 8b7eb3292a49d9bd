import type { Context } from "tagalong";
import type { Position } from "../obtain/catalogue.ts";
import { AIR, type Cell, looksBuilt, moved, readPlan, shortages, unfinished } from "./cells.ts";
import { doorsteps, findSite } from "./site.ts";

export interface Project extends Partial<Position> {
  layers: string[][];
  legend: Record<string, string>;
  replace: boolean;
  obtain: boolean;
}

/** Of obtaining, since one material may be used up in making another. */
const MAX_ROUNDS = 3;

const show = ({ x, y, z }: Position): string => `(${x}, ${y}, ${z})`;

async function supply(cells: Cell[], obtain: boolean, { game, call }: Context): Promise<void> {
  for (let round = 0; obtain && round < MAX_ROUNDS; round++) {
    for (const { item, count } of await shortages(cells, game)) {
      await call("obtain", { item, count: Math.min(count, 1000) });
    }
  }
  const short = (await shortages(cells, game)).map((it) => `${it.lacking} ${it.item}`);
  if (!short.length) return;
  const advice = obtain ? "" : " obtain: true gets it.";
  throw new Error(`Nothing was built: it needs ${short.join(" and ")} more.${advice}`);
}

/** Digs and places until the cells are as planned, or a whole pass brings them no nearer. */
async function construct(
  cells: Cell[],
  corner: Position,
  { game, progress }: Context,
): Promise<{ placed: number; dug: number; problem?: string }> {
  let left = await unfinished(cells, game);
  /** What the rest of the plan takes, which must not go into scaffolding. */
  let spare: Record<string, number> = {};
  function reserve(rest: Cell[]): void {
    spare = {};
    for (const name of rest.flatMap(({ names }) => names)) spare[name] = (spare[name] ?? 0) + 1;
  }
  const message = `building from the corner ${show(corner)}`;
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
    progress({ message });
    refusals.clear();
    reserve(left);
    for (const { position, item, material, replaceable } of left.toReversed()) {
      if (item === AIR ? material !== AIR : !replaceable) await attempt("dig", position);
    }
    for (const [i, { position, item }] of left.entries()) {
      progress({ fraction: 1 - (left.length - i) / cells.length, message });
      reserve(left.slice(i));
      if (item !== AIR) await attempt("place", position, item);
    }
    await game.order("climb_down");
    left = await unfinished(cells, game);
  }
  const done = { placed: counts.place, dug: counts.dig };
  if (!left.length) return done;
  const [{ position }] = left;
  const why = refusals.get(position) ?? "it does not stay as placed";
  return { ...done, problem: `${left.length} blocks are left, such as ${show(position)}: ${why}` };
}

export async function build(
  { layers, legend, replace, obtain, x, y, z }: Project,
  context: Context,
): Promise<object> {
  const { game } = context;
  const given = [x, y, z].filter((it) => it !== undefined).length;
  if (given % 3) throw new Error("Give all of x, y and z, or none.");
  const plan = await readPlan(layers, legend, game);
  if (!given) {
    plan.push(...doorsteps(plan));
    // Before the site is chosen, since getting materials leaves holes.
    await supply(plan, obtain, context);
  }
  const corner = given ? { x, y, z } as Position : await findSite(plan, game);
  const cells = moved(plan, corner), left = await unfinished(cells, game);
  const built = left.find(looksBuilt);
  if (built && !replace) {
    const advice = "Move the plan, or pass replace: true.";
    throw new Error(`${built.material} at ${show(built.position)} looks built. ${advice}`);
  }
  await supply(left, obtain, context);
  const { problem, ...done } = await construct(cells, corner, context);
  if (problem) throw new Error(given ? problem : `${problem} The corner is ${show(corner)}.`);
  return given ? done : { ...done, corner };
}
