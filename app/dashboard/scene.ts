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
  return {
    vitals: [...names].flatMap((name) => vitalOf(state, name) ?? []).slice(0, MAX.vitals),
    inventory: members(state.inventory).take(MAX.inventory)
      .map(({ item, count }) => ({ item: word(item), count: isNumber(count) ? count : 1 }))
      .toArray(),
    companion: isHuman ? undefined : position,
    human: isHuman ? position : pointOf(readPath(state, ["human", "position"])),
    entities: members(state.entities)
      .filter(({ distance }) => !isNumber(distance) || distance <= MAX.distance)
      .flatMap(({ type, position: given }) => {
        const position = pointOf(given);
        return position ? [{ type: word(type), position }] : [];
      })
      .take(MAX.entities).toArray(),
  };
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
