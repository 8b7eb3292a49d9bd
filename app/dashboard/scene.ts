/** From a state of any size and shape to the few checked values that the page draws. */
import { clip } from "../../lib/errors.ts";
import { type Fields, isFields, readPath } from "../../lib/json.ts";
import type { Point, Scene, Vital } from "./page/wire.ts";

const MAX = { vitals: 8, inventory: 40, entities: 100, distance: 48 };

export function sceneOf(state: Fields): Scene {
  const position = pointOf(state.position);
  const isHuman = state.body === "human";
  const names = new Set(["health", "oxygen", "hunger", "temperature"]);
  const others = Object.keys(state).values().filter((name) => !name.startsWith("max_"));
  for (const name of others.take(100)) names.add(name);
  const companion = isHuman ? undefined : position;
  const human = isHuman ? position : pointOf(readPath(state, ["human", "position"]));
  return {
    vitals: [...names].flatMap((name) => vitalOf(state, name) ?? []).slice(0, MAX.vitals),
    inventory: members(state.inventory).take(MAX.inventory)
      .map(({ item, count }) => ({ item: word(item), count: isNumber(count) ? count : 1 }))
      .toArray(),
    companion,
    human,
    isDead: state.dead === true,
    entities: entitiesNear(state.entities, [companion ?? [], human ?? []].flat()),
  };
}

/** Each body has its own share, so that a crowd at one does not hide what is beside the other. */
function entitiesNear(list: unknown, bodies: Point[]): Scene["entities"] {
  const shares = bodies.map(() => MAX.entities / bodies.length);
  const near: Scene["entities"] = [];
  // A plain loop, since a game may list ten thousand, and this runs ten times a second.
  for (const entity of Array.isArray(list) ? list : []) {
    for (let i = 0; i < bodies.length; i++) {
      const position = shares[i] > 0 && isNear(entity?.position, bodies[i]) &&
        pointOf(entity.position);
      if (!position) continue;
      shares[i]--;
      if (near.push({ type: word(entity.type), position }) === MAX.entities) return near;
      break;
    }
  }
  return near;
}

/** Along each axis. A position of the wrong shape is near nothing. */
function isNear(place: unknown, body: Point): boolean {
  return isFields(place) && isClose(place.x, body.x) && isClose(place.y, body.y) &&
    isClose(place.z ?? 0, body.z ?? 0);
}

function isClose(value: unknown, to: number): boolean {
  return typeof value === "number" && Math.abs(value - to) <= MAX.distance;
}

export function vitalOf(state: Fields, name: string): Vital | undefined {
  const [value, max] = [state[name], state[`max_${name}`]];
  if (!isNumber(value)) return;
  return { name: word(name), value, max: isNumber(max) && max > 0 ? max : undefined };
}

function members(list: unknown): IteratorObject<Fields> {
  return (Array.isArray(list) ? list : []).values().filter(isFields);
}

function pointOf(value: unknown): Point | undefined {
  const { x, y, z } = isFields(value) ? value : {} as Fields;
  return isNumber(x) && isNumber(y) ? { x, y, z: isNumber(z) ? z : undefined } : undefined;
}

function isNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

function word(value: unknown): string {
  return typeof value === "string" ? clip(value, 60) : "?";
}
