/** Levels for the stand-in game. Each has `map`, its rows from the top, with (0, 0) at its middle. */
import { seeded } from "./cutting_proxy.ts";

const HEIGHT = 128;

/** `gaps` holds, for each column, the [floor, ceiling] of each stretch of air. */
function carve(gaps) {
  const rows = Array.from({ length: HEIGHT }, (_, row) => {
    const y = HEIGHT / 2 - 1 - row;
    const isAir = (column) => column.some(([floor, ceiling]) => y >= floor && y < ceiling);
    return gaps.map((column) => isAir(column) ? "." : y === -3 ? "~" : "#").join("");
  });
  return rows.join("\n");
}

/** Level ground at y = 0 from x = -60 to 60, with a sealed room above it at y = 30. */
export const HALL = carve(
  Array.from({ length: 128 }, (_, i) => i < 4 || i >= 124 ? [] : [[0, 14], [30, 40]]),
);

/** The hall with no room above it, and with its floor at `floorAt(x)`. */
export const hallWith = (floorAt) =>
  carve(Array.from({ length: 128 }, (_, i) => i < 4 || i >= 124 ? [] : [[floorAt(i - 64), 14]]));

/** A goal at (-30, 12), straight above the start at (-30, 0). The stairs are far to the right. */
export const SWITCHBACK = carve(Array.from({ length: 128 }, (_, i) => {
  const x = i - 64;
  if (x < -40 || x >= 40) return [];
  if (x < 18) return [[0, 9], [12, 26]];
  if (x < 24) return [[0, 9], [11, 26]];
  return [[x < 28 ? 3 : x < 32 ? 6 : 9, 26]];
}));

/** A passage with stairs, ledges, drops, crawlways and pits too deep to climb out of, in any order. */
export function cave(seed) {
  const random = seeded(seed * 7919);
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  const gaps = [[], [], [], []];
  let floor = 0;
  const add = (length, bottom = floor, top = floor + between(13, 15)) => {
    for (let i = 0; i < length; i++) gaps.push([[bottom, top]]);
  };
  const parts = {
    stairs() {
      const rise = floor > 0 ? -1 : 1;
      for (let i = between(2, 6); i > 0; i--) add(between(1, 3), floor += rise);
    },
    bumps: () => [1, 0, 1, 2, 1].forEach((rise) => add(between(1, 3), floor + rise)),
    ledge: () => floor += between(2, 4),
    drop() {
      const top = floor + 13;
      add(5, floor -= between(3, 8), top);
    },
    crawlway: () => add(between(3, 10), floor, floor + between(3, 4)),
    pit: () => add(between(3, 8), floor - 25),
    wall: () => add(between(1, 2), floor + between(2, 4)),
  };
  const order = Object.keys(parts).flatMap((name) => [name, name]).map((name) => [random(), name]);
  add(10);
  for (const [, name] of order.sort(([a], [b]) => a - b)) {
    parts[name]();
    add(between(5, 8));
  }
  add(8 + gaps.length % 2);
  gaps.push([], [], [], []);
  const half = gaps.length / 2;
  return { map: carve(gaps), start: { x: 8 - half, y: 0 }, end: { x: half - 8, y: floor } };
}

/** Noise smoothed into caverns, with no promise of a way through. `floors` has room to stand. */
export function caverns(seed) {
  const random = seeded(seed * 7919);
  const SCALE = 2;
  const inside = (x, y) => x > 1 && y > 1 && x < 62 && y < 38;
  let rock = Array.from({ length: 40 }, () => Array.from({ length: 64 }, () => random() < 0.43));
  const around = (x, y) =>
    [-1, 0, 1].flatMap((dy) => rock[y + dy].slice(x - 1, x + 2)).filter(Boolean).length;
  for (let pass = 0; pass < 4; pass++) {
    rock = rock.map((row, y) => row.map((_, x) => !inside(x, y) || around(x, y) >= 5));
  }
  const rows = rock.flatMap((row) =>
    Array(SCALE).fill(row.map((it) => (it ? "#" : ".").repeat(SCALE)).join(""))
  );
  const floors = rows.flatMap((row, y) =>
    [...row.matchAll(/####/g)]
      .filter(({ index }) =>
        y > 6 && rows.slice(y - 6, y).every((it) => it.startsWith("....", index))
      )
      .map(({ index }) => ({ x: index + 2 - row.length / 2, y: rows.length / 2 - y }))
  );
  return { map: rows.join("\n"), floors };
}
