// deno task soak [--minutes 30]: one host, in use all the while, must not grow.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { delay } from "../../core/async.ts";
import { usage } from "../bench/driver.ts";
import { Arena, playerRules, relay } from "./rig/arena.ts";
import { childrenOf, descriptorsOf } from "./rig/proc.ts";

/** How far the median of the last third may lie above that of the middle third. */
const ALLOWANCE = { megabytes: 10, sockets: 2, descriptors: 4, processes: 1 };

const { values } = parseArgs({ options: { minutes: { type: "string", default: "30" } } });
const end = performance.now() + Number(values.minutes) * 60_000;

await using arena = await Arena.open({ seed: 1, clients: 3, mischief: 0.005, bundled: true });
const hostSeat = await arena.hostSeat();
const host = arena.seats[hostSeat];
const [steady, restless] = [0, 1, 2].filter((seat) => seat !== hostSeat);
const samples = [];
const counts = {};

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
      megabytes: Math.round(usage(host.pid).megabytes),
      sockets: descriptors.filter((it) => it.startsWith("socket:")).length,
      descriptors: descriptors.length,
      processes: childrenOf(host.pid).length,
    });
    if (samples.length % 12 === 0) console.log(JSON.stringify(samples.at(-1)));
  }],
};

await Promise.all(
  Object.entries(CHORES).map(async ([name, [seconds, chore]]) => {
    counts[name] = 0;
    for (let n = 1; await delay(seconds * 1000), performance.now() < end; n++) {
      if (await chore(n) !== false) counts[name]++;
    }
  }),
);

const thirds = [0, 1, 2].map((i) => {
  const part = samples.slice(i * samples.length / 3, (i + 1) * samples.length / 3);
  const median = (key) => part.map((it) => it[key]).sort((a, b) => a - b)[part.length >> 1];
  return Object.fromEntries(Object.keys(ALLOWANCE).map((key) => [key, median(key)]));
});
console.table(counts);
console.table(thirds);
assert.equal(await arena.hostSeat(), hostSeat, "the host has changed");
assert.equal(arena.complaints, "");
for (const [name, count] of Object.entries(counts)) assert.ok(count > 0, `no ${name}`);
for (const [key, allowance] of Object.entries(ALLOWANCE)) {
  assert.ok(thirds[2][key] <= thirds[1][key] + allowance, `${key} grew`);
}
