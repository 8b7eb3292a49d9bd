/** Finds items and entities by name in the lists of a game's state. */
import { type Fields, isFields } from "../../lib/json.ts";

/** A name as it is compared. Letter case does not count. */
export function fold(name: string): string {
  return name.normalize().toLowerCase();
}

/** What a rule may call something: "default:apple" also goes by "apple". */
export function spellingsOf(name: string): string[] {
  const whole = fold(name);
  return [whole, whole.slice(whole.indexOf(":") + 1)];
}

export function namesOf({ type, item, name }: Fields): string[] {
  return [type, item, name].filter((it) => typeof it === "string");
}

export function hasDistance(entity: Fields): entity is Fields & { distance: number } {
  return typeof entity.distance === "number";
}

/** State never changes in place, so one index serves every rule until its list is replaced. */
const indexes = new WeakMap<unknown[], Map<string, Fields[]> | undefined>();

/** The members of a list that go by a name, nearest first. The name "" matches them all. */
export function matching(list: unknown, name: string): Fields[] | undefined {
  if (!Array.isArray(list)) return undefined;
  if (!indexes.has(list)) indexes.set(list, indexByName(list));
  const index = indexes.get(list);
  return index && (index.get(fold(name)) ?? []);
}

/** How many a list holds. A stack with no `count` is one. */
export function amountIn(list: unknown, name: string): number | undefined {
  const stacks = matching(list, name);
  return stacks?.reduce((sum, { count }) => sum + (typeof count === "number" ? count : 1), 0);
}

function indexByName(list: unknown[]): Map<string, Fields[]> | undefined {
  if (!list.every(isFields)) return undefined;
  const index = new Map<string, Fields[]>();
  // One with no distance goes first, since it may be the nearest.
  const far = (member: Fields): number => hasDistance(member) ? member.distance : -1;
  for (const member of list.toSorted((a, b) => far(a) - far(b))) {
    const names = namesOf(member);
    if (!names.length) return undefined;
    for (const name of new Set(["", ...names.flatMap(spellingsOf)])) {
      if (!index.get(name)?.push(member)) index.set(name, [member]);
    }
  }
  return index;
}
