/**
 * Plays seeded Luanti worlds side by side, and prints how each went. Times are game time.
 *
 *   deno task trials [pickaxe|plans|item|night]... [--game voxelibre] [--seeds 1-10,42] [--at-once 4]
 */
import { parseArgs } from "node:util";
import { hasVoxeLibre } from "../support/luanti.ts";

const BOTH = ["minetest_game", "voxelibre"];
/** Each file's default export plays one seed. `share` is how many of the seeds must go well. */
const TRIALS = {
  pickaxe: {
    games: BOTH,
    seeds: "9001-9010",
    share: 0.9,
    minutes: { minetest_game: 15, voxelibre: 8 },
  },
  plans: { games: BOTH, seeds: "9001", share: 1 },
  item: { games: ["voxelibre"], seeds: "9101-9120", share: 0.9 },
  night: { games: ["voxelibre"], seeds: "9001-9010", share: 0.9 },
};

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    game: { type: "string" },
    seeds: { type: "string" },
    "at-once": { type: "string", default: String(navigator.hardwareConcurrency * 2) },
  },
});

const expand = (list) =>
  list.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, i) => String(first + i));
  });

async function run(name, game, { seeds, share, minutes }) {
  const { default: play } = await import(`./${name}.ts`);
  const waiting = expand(options.seeds ?? seeds).values(), outcomes = [];
  async function playInTurn() {
    for (const seed of waiting) {
      const outcome = await play(seed, game).catch((error) => ({ note: error.message }));
      const { ok, seconds = 0, note } = outcome;
      console.log(
        `${name} ${game} ${seed}: ${ok ? "ok" : "FAILED"}, ${Math.round(seconds)} s, ${note}`,
      );
      outcomes.push(outcome);
    }
  }
  await Promise.all(Array.from({ length: +options["at-once"] }, playInTurn));

  // A failure counts as the longest time.
  const times = outcomes.map(({ ok, seconds }) => ok ? seconds / 60 : Infinity).sort((a, b) =>
    a - b
  );
  const median = (times[times.length >> 1] + times[times.length - 1 >> 1]) / 2;
  const passed = outcomes.filter(({ ok }) => ok).length;
  const met = passed >= outcomes.length * share && median <= (minutes?.[game] ?? Infinity);
  const summary = `${passed} of ${outcomes.length}, median ${median.toFixed(1)} minutes`;
  console.log(`${name} in ${game}: ${summary}${met ? "" : ", which misses the mark"}\n`);
  if (!met) Deno.exitCode = 1;
}

for (const name of positionals.length ? positionals : Object.keys(TRIALS)) {
  if (!TRIALS[name]) throw new Error(`The trials are ${Object.keys(TRIALS).join(", ")}.`);
  for (const game of options.game ? [options.game] : TRIALS[name].games) {
    if (game !== "voxelibre" || hasVoxeLibre) await run(name, game, TRIALS[name]);
    else console.log(`${name} in ${game}: skipped, since VOXELIBRE names no folder\n`);
  }
}
