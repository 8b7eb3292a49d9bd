// deno task soak [--minutes 30]: one host, in use all the while, must not grow.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { delay } from "../../lib/async.ts";
import { usage } from "../bench/driver.ts";
import { until } from "../support/time.ts";
import { Arena, playerRules, relay } from "./rig/arena.ts";
import { childrenOf, descriptorsOf } from "./rig/proc.ts";

/** How far the last third may lie above the middle one. Memory swings by almost this much. */
const ALLOWANCE = { liveMB: 5, residentMB: 60, sockets: 2, descriptors: 4, processes: 1 };
const flags = ["--v8-flags=--expose-gc", "--preload", import.meta.resolve("./rig/heap_probe.ts")];

const { values } = parseArgs({ options: { minutes: { type: "string", default: "30" } } });
await using arena = await Arena.open({
  seed: 1,
  clients: 3,
  mischief: 0.005,
  bundled: true,
  flags,
});
const hostSeat = await arena.hostSeat();
const host = arena.seats[hostSeat];
const [steady, restless] = [0, 1, 2].filter((seat) => seat !== hostSeat);
const samples = [];
const counts = {};
const thirds = [];

/** A call that may meet a restarting game, and so counts only if it worked. */
async function worked(seat, name, args) {
  const { isError } = await arena.seats[seat]?.call(name, args).catch(() => {}) ??
    { isError: true };
  return !isError;
}

const order = (seat, name) =>
  worked(seat, "run_command", { name, arguments: { tag: "soak", ms: 2 } });

/** Each chore, with the seconds between its turns. */
const CHORES = {
  orders: [0.05, (n) => order(n % 3, ["work", "walk", "shout", "peek"][n % 4])],
  readings: [0.5, (n) => worked(n % 3, "get_game_state")],
  waits: [2, (n) => worked(n % 3, "wait_for", { condition: `health > ${n % 100}`, timeout: 1 })],
  "rules set": [3, (n) => {
    const rules = Array.from({ length: 20 }, (_, i) => ({
      condition: `health == ${i + 1} and run < ${n + 1000}`,
      action: "work",
      parameters: { tag: "rule" },
    }));
    return worked(steady, "set_contingency", { rules });
  }],
  "rule files saved": [5, (n) => arena.home.write("rules/player.jsonc", playerRules(n))],
  "plugin reloads": [10, (n) => arena.home.write("commands/relay.ts", relay(n))],
  "plugin calls": [2, (n) => order(n % 3, "relay")],
  scripts: [20, (n) => worked(steady, "run_script", { code: `return ${n};` })],
  "client reconnects": [15, async () => {
    await arena.vacate(restless).client.close();
    await arena.fill(restless);
  }],
  "game restarts": [30, async (n) => {
    await (n % 2 ? arena.closeGame() : arena.game[Symbol.asyncDispose]());
    await arena.startGame();
  }],
  samples: [5, () => {
    const descriptors = descriptorsOf(host.pid);
    samples.push({
      residentMB: Math.round(usage(host.pid).megabytes),
      sockets: descriptors.filter((it) => it.startsWith("socket:")).length,
      descriptors: descriptors.length,
      processes: childrenOf(host.pid).length,
    });
  }],
};

/** The medians of each third's samples, and what is live at its end. */
async function measure() {
  while (thirds.length < 3) {
    await delay(Number(values.minutes) * 20_000);
    const taken = samples.splice(0);
    const median = (key) => taken.map((it) => it[key]).sort((a, b) => a - b)[taken.length >> 1];
    arena.home.write("live_bytes", "");
    Deno.kill(host.pid, "SIGUSR2");
    const bytes = await until(() => Deno.readTextFileSync(join(arena.home.path, "live_bytes")));
    const medians = Object.fromEntries(Object.keys(taken[0]).map((key) => [key, median(key)]));
    thirds.push({ liveMB: Number((bytes / 2 ** 20).toFixed(1)), ...medians });
    console.log(thirds.at(-1));
  }
}

await Promise.all([
  measure(),
  ...Object.entries(CHORES).map(async ([name, [seconds, chore]]) => {
    counts[name] = 0;
    for (let n = 1; thirds.length < 3; n++) {
      if (await chore(n) !== false) counts[name]++;
      await delay(seconds * 1000);
    }
  }),
]);

console.table(counts);
assert.equal(await arena.hostSeat(), hostSeat, "the host has changed");
assert.equal(arena.complaints, "");
for (const [name, count] of Object.entries(counts)) assert.ok(count > 0, `no ${name}`);
for (const [key, allowance] of Object.entries(ALLOWANCE)) {
  assert.ok(thirds[2][key] <= thirds[1][key] + allowance, `${key} grew`);
}
