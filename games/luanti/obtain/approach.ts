import { cheapest, type Position, type WildBlock } from "./catalogue.ts";

/** What is known of the world, from where the companion stands. */
export interface Land {
  position: Position;
  /** By block, the nearest one in sight. */
  nearest: Record<string, Position>;
  /** How far it is to a part of any of these biomes that has not been searched. */
  distanceTo(biomes: string[]): number;
}

/** How to get to a block, how long that takes, and how many blocks are dug on the way. */
export type Approach =
  & { seconds: number; digs: number }
  & ({ by: "sight" } | { by: "walking" } | { by: "digging"; y: number });

/** Over rough ground, with detours. */
const BLOCKS_A_SECOND = 3;
const SECONDS_A_DIG = 1.5;
/** For a search that may find nothing at the first place it tries. */
const SEARCH_SECONDS = 40;
/** An ore is looked for this far inside its range of heights. */
const MARGIN = 10;

export const distance = (a: Position, b: Position): number =>
  Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** Ore comes in small seams, with rock between them. */
export const digsPerBlock = ({ depths, biomes }: WildBlock): number =>
  biomes.length || depths.some(({ share }) => share > 0.1) ? 1.2 : 4;

export function approachTo(source: WildBlock, land: Land): Approach | undefined {
  const { position } = land;
  const seen = land.nearest[source.block];
  if (seen) {
    const far = distance(position, seen);
    const digs = source.depths.length ? far * 2 : Math.max(0, position.y - seen.y - 4);
    return { by: "sight", digs, seconds: far / BLOCKS_A_SECOND + digs * SECONDS_A_DIG };
  }
  const ways = source.depths.map(({ top, bottom }): Approach => {
    const margin = Math.min(MARGIN, (top - bottom) / 2);
    const y = Math.round(Math.max(bottom + margin, Math.min(position.y, top - margin, -MARGIN)));
    const digs = Math.abs(position.y - y) * 1.2 + 30;
    return { by: "digging", y, digs, seconds: SEARCH_SECONDS + digs * SECONDS_A_DIG };
  });
  if (source.biomes.length) {
    const far = land.distanceTo([...source.biomes, source.block]) +
      Math.max(0, -position.y) * BLOCKS_A_SECOND;
    ways.push({ by: "walking", digs: 0, seconds: SEARCH_SECONDS + far / BLOCKS_A_SECOND });
  }
  return cheapest(ways, ({ seconds }) => seconds);
}
