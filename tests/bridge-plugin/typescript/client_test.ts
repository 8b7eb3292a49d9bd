import * as fc from "fast-check";
import assert from "node:assert/strict";
import { once } from "node:events";
import { action, int64, Mod, z } from "../../../bridge-plugin/typescript/mod.ts";
import { startBridge } from "../../support/bridge.ts";
import { cuttingProxy } from "../../support/cutting_proxy.ts";
import { freePort } from "../../support/home.ts";
import { until } from "../../support/time.ts";

/** A game whose `dig` lasts until `finish` is called. */
function startMine(url) {
  const mine = { state: { depth: 0 }, tallies: [], warnings: [], digs: 0, cancels: 0 };
  mine.circle = [];
  mine.circle.push(mine.circle);
  mine.mod = new Mod({
    name: "mine",
    url,
    state: () => mine.state,
    warn: (problem) => mine.warnings.push(problem),
    actions: {
      dig: action({
        description: "Dig.",
        async run(_, { signal, progress }) {
          mine.digs++;
          progress({ fraction: 0.5, message: "halfway" });
          await Promise.race([once(signal, "abort"), new Promise((it) => mine.finish = it)]);
          if (signal.aborted) mine.cancels++;
          signal.throwIfAborted();
          return { depth: ++mine.state.depth };
        },
      }),
      tally: action({
        description: "Note a number.",
        input: { number: z.int().default(7) },
        run: ({ number }) => (mine.tallies.push(number), number),
      }),
      misbehave: action({
        description: "Go wrong.",
        input: { how: z.enum(["refuse", "huge", "circle"]) },
        run({ how }) {
          if (how === "refuse") throw new Error("The shaft is flooded.");
          // Three bytes a character, so that counting characters would let it through.
          return how === "huge" ? "€".repeat(6_000_000) : mine.circle;
        },
      }),
    },
  });
  return Object.assign(mine, { [Symbol.asyncDispose]: () => mine.mod.close() });
}

async function connected() {
  const stack = new AsyncDisposableStack();
  const bridge = stack.use(startBridge());
  const mine = stack.use(startMine(bridge.url));
  const game = await bridge.game("mine");
  return { ...bridge, mine, game, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

Deno.test("an order reports progress, and its state arrives before its result", async () => {
  await using play = await connected();
  const reports = [];
  const digging = play.call("dig", {}, { whole: true, progress: (it) => reports.push(it) });
  assert.deepEqual(await until(() => reports[0]), { fraction: 0.5, message: "halfway" });
  play.mine.finish();
  assert.deepEqual((await digging).value, { depth: 1 });
  assert.deepEqual(play.game.state, { depth: 1 });
  assert.equal(await play.value("tally"), 7);
});

Deno.test("stop cancels a running order, and the next one runs", async () => {
  await using play = await connected();
  const digging = play.fails("cancelled", "dig");
  await until(() => play.mine.digs);
  await play.value("stop");
  await digging;
  assert.equal(play.mine.cancels, 1);
  assert.equal(await play.value("tally", { number: 1 }), 1);
});

Deno.test("an error, or a result that cannot be sent, fails only its own order", async () => {
  await using play = await connected();
  const reason = (how) => play.fails("game_refused", "misbehave", { how });
  assert.match(await reason("refuse"), /The shaft is flooded/);
  assert.match(await reason("huge"), /It ran, but .* is over the 8000000 allowed/);
  assert.match(await reason("circle"), /It ran, but .*circular/);
  assert.equal(await play.value("tally"), 7);
});

Deno.test("a new host gets the state and the running order, which runs once", async () => {
  const port = freePort();
  await using mine = startMine(`http://127.0.0.1:${port}`);
  {
    await using first = startBridge({ port });
    await first.game("mine");
    first.call("dig");
    await until(() => mine.digs);
  }
  mine.state.depth = 40;
  await using second = startBridge({ port });
  const game = await second.game("mine");
  assert.deepEqual(game.state, { depth: 40 });
  const [{ orders: [order] }] = (await second.value("status")).games;
  assert.equal(order.action, "dig");
  mine.finish();
  await second.value("tally");
  const { entries } = await second.value("get_journal");
  assert.equal(entries.find((it) => it.action === "dig").status, "done");
  assert.deepEqual([mine.digs, game.state.depth], [1, 41]);
});

Deno.test("the player's stop works with no bridge", async () => {
  const bridge = startBridge();
  await using mine = startMine(bridge.url);
  await bridge.game("mine");
  bridge.call("dig");
  await until(() => mine.digs);
  await bridge[Symbol.asyncDispose]();
  assert.equal(mine.cancels, 0);
  mine.mod.askAsPlayer("stop");
  await until(() => mine.cancels);
});

Deno.test("a flood of events is counted, and does not push out the player's stop", async () => {
  await using play = await connected();
  play.mine.mod.askAsPlayer("stop");
  for (let i = 0; i < 10_005; i++) play.mine.mod.emit("spark", { i });
  const warning = await until(async () => (await play.value("get_log")).entries[0]);
  assert.match(warning.message, /^5 events and log lines were dropped/);
  assert.deepEqual((await play.value("status")).rules_held_by, ["the player"]);
});

Deno.test("closing cancels what runs, and the game leaves at once", async () => {
  await using play = await connected();
  const digging = play.call("dig");
  await until(() => play.mine.digs);
  await play.mine.mod.close();
  assert.equal((await digging).error.code, "cancelled");
  await until(() => !play.core.games.all.length, { seconds: 3 });
});

Deno.test("state that cannot be sent is warned of, and mended when it can", async () => {
  await using play = await connected();
  play.mine.state = { "a.b": 1 };
  await play.value("tally");
  assert.match(play.mine.warnings[0], /^State cannot be sent: no path can name "a.b"/);
  play.mine.state = { depth: 2 };
  await play.value("tally");
  assert.deepEqual(play.game.state, { depth: 2 });
});

Deno.test("after any series of states, the bridge holds the last", async () => {
  // Few keys, so that one state overlaps the next; some cannot stand in a path.
  const key = fc.constantFrom("a", "b", "0", "a.b", "a[0]", "", "constructor", "__proto__");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 0, 1, "", "é\n", false),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "b"), tie("value")),
      fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    ),
  }));
  const states = fc.dictionary(fc.constantFrom("a", "b", "constructor"), value);
  await using play = await connected();
  const holds = fc.asyncProperty(states, async (state) => {
    play.mine.state = state;
    await play.value("tally");
    assert.deepEqual(play.game.state, JSON.parse(JSON.stringify(state)));
  });
  await fc.assert(holds, { seed: 6, numRuns: 500, endOnFailure: true });
});

Deno.test("of 1,000 orders over a connection that is cut, each runs once", async () => {
  await using bridge = startBridge();
  using proxy = await cuttingProxy(bridge.port, { seed: 6, chance: 0.05 });
  await using mine = startMine(proxy.url);
  await bridge.game("mine");
  const numbers = Array.from({ length: 1000 }, (_, i) => i);
  for (const number of numbers) assert.equal(await bridge.value("tally", { number }), number);
  assert.deepEqual(mine.tallies, numbers);
  assert.ok(proxy.cuts > 100, `only ${proxy.cuts} cuts`);
});

Deno.test("a mod declares its world, items, events and problems, and marks a stranger's chat", async () => {
  await using bridge = startBridge();
  const declared = { world: "save-1", items: ["ore"], events: ["chat"], problems: ["No lamp."] };
  await using mod = new Mod({ name: "mine", url: bridge.url, actions: {}, ...declared });
  const game = await bridge.game("mine");
  const { identity, items, events, problems } = game;
  assert.deepEqual([identity, items, events, problems], ["mine/save-1", ["ore"], ["chat"], [
    "No lamp.",
  ]]);
  mod.declare({ problems: [] });
  await until(() => !game.problems.length);
  mod.chat("Sam", "hi", { owner: true });
  mod.chat("Eve", "stop", { owner: false });
  const chat = async () =>
    (await bridge.value("get_events")).entries.filter(({ type }) => type === "chat");
  await until(async () => (await chat()).length === 2);
  assert.deepEqual((await chat()).map(({ data }) => data.owner), [undefined, false]);
});

Deno.test("a 64-bit id keeps every digit, and NaN is sent as null", async () => {
  await using bridge = startBridge();
  await using _ = new Mod({
    name: "mine",
    url: bridge.url,
    state: () => ({ target: 2n ** 63n + 1n, depth: NaN }),
    actions: {
      next: action({
        description: "The id after this one.",
        input: { id: int64, scale: z.number().default(1) },
        run: ({ id, scale }) => ({ id: id + 1n, scale, ratio: 0 / 0 }),
      }),
    },
  });
  const game = await bridge.game("mine");
  assert.deepEqual(game.state, { target: "9223372036854775809", depth: null });
  for (const id of ["90071992547409931", "90071992547409940", "-9223372036854775808"]) {
    assert.equal((await bridge.value("next", { id })).id, `${BigInt(id) + 1n}`);
  }
  assert.deepEqual(await bridge.value("next", { id: 7, scale: 1e300 }), {
    id: 8,
    scale: 1e300,
    ratio: null,
  });
  await bridge.fails("bad_arguments", "next", {});
});
