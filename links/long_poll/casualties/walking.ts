/**
 * The mod's own `follow` either does nothing or never gives its slot back, and nothing cancels a
 * walk. So the companion goes to the player in short moves, and can be stopped between them.
 */
import { delay } from "../../../lib/async.ts";
import { TagalongError } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";
import type { Order } from "../../../core/orders/order.ts";
import { distance, type Point, point } from "./point.ts";
import type { Terrain } from "./terrain.ts";

const STRIDE = 8;
/** Each look writes four lines to the game's log. */
const LOOK_MS = 1000;
/** A walk ends within 0.25 across and 2 in height, so to ask for closer would never end. */
const SLACK = { x: 0.5, y: 2 };
/** In tiles: the room that a body needs, and how far to look up and down for ground. */
const HEADROOM = 4;
const GROUND_RANGE = 6;

interface Places {
  self: Point;
  human: Point;
}

export interface Walker {
  order: Order;
  terrain: Terrain;
  look(onlyPlayer?: boolean): Promise<Places>;
  moveTo(parameters: Fields): Promise<void>;
}

interface Goal {
  across: number;
  height: number;
  pathfind: boolean;
}

export async function moveToPlayer(
  walker: Walker,
  { arrival_distance = 1.5, pathfind = true }: { arrival_distance?: number; pathfind?: boolean },
): Promise<void> {
  const goal = { across: arrival_distance, height: 3, pathfind };
  for (let places; !isNear(places = await walker.look(), goal);) {
    await approach(walker, places, goal);
  }
}

export async function follow(
  walker: Walker,
  { distance: across = 2, max_ydiff = 3 }: { distance?: number; max_ydiff?: number },
): Promise<never> {
  const { order } = walker;
  const goal = { across, height: max_ydiff, pathfind: true };
  // A walk that fails holds the slot for long, so it is not repeated until the player moves.
  let unreachable: Point | undefined;
  let underWay = false;
  let resting = false;
  while (true) {
    let places: Places | undefined;
    try {
      places = await walker.look(resting);
      if (!underWay) order.progress({ message: "following" });
      underWay = true;
      const stuck = unreachable && distance(unreachable, places.human) < 2;
      if (!stuck) unreachable = undefined;
      resting = stuck || isNear(places, goal);
      if (resting) await delay(LOOK_MS, order.signal);
      else await approach(walker, places, goal);
    } catch (error) {
      if (!hasCode(error, "timeout", "game_refused", "unknown_outcome")) throw error;
      if (hasCode(error, "timeout")) await delay(LOOK_MS, order.signal);
      else unreachable = places?.human;
    }
  }
}

function isNear({ self, human }: Places, goal: Goal): boolean {
  return Math.abs(human.x - self.x) <= goal.across + SLACK.x &&
    Math.abs(human.y - self.y) <= Math.max(goal.height, SLACK.y);
}

/** One stride towards the player, or where the ground offers none, the whole way. */
async function approach(walker: Walker, places: Places, goal: Goal): Promise<void> {
  const { pathfind } = goal;
  const stride = await nextFoothold(walker.terrain, places, goal);
  try {
    if (stride) return await walker.moveTo({ ...stride, pathfind });
  } catch (error) {
    if (!hasCode(error, "game_refused")) throw error;
  }
  await walker.moveTo({ ...places.human, pathfind });
}

async function nextFoothold(
  terrain: Terrain,
  { self, human }: Places,
  goal: Goal,
): Promise<Point | undefined> {
  const gap = Math.abs(human.x - self.x);
  if (gap <= goal.across + SLACK.x) return;
  const share = Math.min(STRIDE, gap - goal.across) / gap;
  const aim = point(self.x + (human.x - self.x) * share, self.y + (human.y - self.y) * share);
  const { rows, top } = await terrain.scan(aim, GROUND_RANGE);
  const column = rows.map((row) => row[GROUND_RANGE]);
  const isGround = (row: number): boolean =>
    row >= HEADROOM && column[row] !== "" && column.slice(row - HEADROOM, row).every((it) => !it);
  // A standing body's centre is about two units above the centre of the tile under it.
  return [...column.keys()].filter(isGround).map((row) => point(aim.x, top - row + 2))
    .sort((a, b) => distance(a, aim) - distance(b, aim))[0];
}

function hasCode(error: unknown, ...codes: TagalongError["code"][]): boolean {
  return error instanceof TagalongError && codes.includes(error.code);
}
