import { distance, type Point, point, round } from "./point.ts";
import type { Limb } from "./wire.ts";

/** An entity, but for its distance, which changes with every move. */
export interface Sighting {
  id: string;
  type: string;
  position: Point;
  health?: number;
  max_health?: number;
}

interface Group {
  type: string;
  centre: Point;
  limbs: Limb[];
}

/** How far a limb can be from the first one found of its body. */
const REACH = 4;
/** The nearest hundred bodies. */
const MOST_LIMBS = 1500;
const LIMB_HEALTH = 100;

/**
 * The mod lists limbs, the player's among them, and does not say whose. A body has one limb of each
 * name, so name by name, torsos first, each limb joins the nearest body that still lacks one.
 */
export function toSightings(listed: Limb[], human: Point | undefined): Sighting[] {
  const nearest = listed.toSorted((a, b) => a.Distance - b.Distance).slice(0, MOST_LIMBS);
  const limbs = nearest.filter(isLimb).sort((a, b) => Number(isTorso(b)) - Number(isTorso(a)));
  const groups: Group[] = human ? [{ type: "creature", centre: human, limbs: [] }] : [];
  for (const alike of Map.groupBy(limbs, ({ Id }) => Id.replace(/_-?\d+$/, "")).values()) {
    for (const limb of join(alike, groups)) {
      groups.push({ type: limb.Type, centre: placeOf(limb), limbs: [limb] });
    }
  }
  const others = nearest.filter((it) => !isLimb(it))
    .map((it) => ({ id: it.Id, type: it.Type, position: placeOf(it) }));
  return [...groups.slice(human ? 1 : 0).map(toSighting), ...others];
}

/** Gives each group one of the limbs at most, closest pairs first, and returns those left over. */
function join(limbs: Limb[], groups: Group[]): Set<Limb> {
  const pairs = limbs.flatMap((limb) => {
    const place = placeOf(limb);
    return groups.map((group) => ({ limb, group, gap: distance(place, group.centre) }))
      .filter(({ group, gap }) => group.type === limb.Type && gap <= REACH);
  });
  const left = new Set(limbs);
  const served = new Set<Group>();
  for (const { limb, group } of pairs.sort((a, b) => a.gap - b.gap)) {
    if (served.has(group) || !left.delete(limb)) continue;
    served.add(group);
    group.limbs.push(limb);
  }
  return left;
}

function toSighting({ type, centre, limbs }: Group): Sighting {
  const health = round(limbs.reduce((sum, { Health }) => sum + Health, 0));
  return {
    id: limbs[0].Id,
    type,
    position: centre,
    health,
    max_health: limbs.length * LIMB_HEALTH,
  };
}

/** A prebuilt mod may list other things too, such as items on the ground. */
function isLimb({ Type }: Limb): boolean {
  return Type === "enemy" || Type === "creature";
}

function isTorso({ Id }: Limb): boolean {
  return Id.startsWith("UpTorso");
}

function placeOf({ X, Y }: Limb): Point {
  return point(X, Y);
}
