import * as fc from "fast-check";
import assert from "node:assert/strict";
import { startBridge } from "../../support/bridge.ts";
import { RawMod } from "../../support/raw_mod.ts";
import { fakeClock, until } from "../../support/time.ts";

const opened = (game, count) => until(() => game.queue.orders.length === count);

Deno.test("an order is delivered until acknowledged, and a repeated POST counts once", async () => {
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  const call = bridge.call("wait");
  const lost = await mod.poll();
  assert.deepEqual(await mod.poll(), lost);
  const { id } = await mod.take();
  assert.deepEqual(await mod.poll({ timeout: 0 }), []);
  const batch = [
    mod.line("event", { name: "chat", data: { text: "once" } }),
    mod.line("order_result", { id, success: true, result: "rested" }),
  ].join("\n");
  await mod.post(batch);
  await mod.post(batch);
  assert.match((await call).text, /^rested[^]*chat \{"text":"once"\}$/);
  assert.doesNotMatch((await bridge.call("status")).text, /once/);
});

Deno.test("an order cancelled before any poll never reaches the mod", async () => {
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  const cancel = new AbortController();
  const call = bridge.call("wait", {}, { signal: cancel.signal });
  await opened(await bridge.game(), 1);
  cancel.abort();
  assert.equal((await call).error.code, "cancelled");
  assert.deepEqual(await mod.poll({ timeout: 0 }), []);
});

Deno.test("bad lines are skipped and reported, and the good ones count", async () => {
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  const call = bridge.fails("unknown_outcome", "wait");
  const { id } = await mod.take();
  const { skipped } = await mod.post([
    "\uFEFF{oops",
    mod.line("event", { name: 5 }),
    "",
    mod.line("order_result", { id, success: "yes" }),
    mod.line("state_update", { patch: { health: 3 } }),
  ].join("\r\n"));
  assert.deepEqual(skipped.map((it) => it.split(":")[0]), ["line 1", "line 2", "line 3"]);
  assert.match(await call, /could not be read/);
  assert.equal((await bridge.value("get_game_state")).health, 3);
  assert.match((await bridge.value("get_log")).entries[1].message, /event: name/);
});

Deno.test("patches merge, null deletes nothing, and Luanti's empty tables pass", async () => {
  await using bridge = startBridge();
  const schema = { type: "object", properties: null, required: null };
  const state = { human: { position: { x: 1, y: 2 }, distance: 3 }, note: "a" };
  const mod = await RawMod.connect(bridge.url, { state, actions: [{ name: "nod", schema }] });
  const patch = { human: { position: { x: 5 } }, inventory: null, note: null };
  await mod.send("state_update", { patch, remove: ["human.distance"] });
  assert.deepEqual(await mod.send("state_update", null), { ok: true });
  assert.deepEqual(await bridge.value("get_game_state"), {
    human: { position: { x: 5, y: 2 } },
    note: null,
    inventory: [],
  });
  bridge.call("nod");
  assert.equal((await mod.take()).action, "nod");
});

Deno.test("silence is frozen while a poll is open, then gone, and each order says which", async () => {
  using clock = fakeClock();
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  const game = await bridge.game();
  const delivered = bridge.fails("unknown_outcome", "wait");
  await mod.take();
  const waiting = bridge.fails("cancelled", "wait");
  const timers = clock.countTimers();
  const poll = mod.poll();
  await until(() => clock.countTimers() > timers);
  await clock.tickAsync(6000);
  await bridge.fails("game_frozen", "wait");
  await mod.send("state_update", {});
  assert.equal(game.status, "ready");
  await clock.tickAsync(26_000);
  await Promise.all([poll, delivered]);
  assert.match(await waiting, /went away before the order was sent/);
  await mod.greet();
  bridge.call("use_item", { item: "torch" });
  assert.deepEqual((await mod.poll()).map(({ data }) => data.action), ["use_item"]);
});

Deno.test("a new host takes over the order that the mod is running", async () => {
  await using bridge = startBridge();
  const running = [{ id: "o9-old", action: "wait", parameters: null }];
  const mod = await RawMod.connect(bridge.url, { running });
  bridge.call("use_item", { item: "torch" });
  await opened(await bridge.game(), 2);
  assert.deepEqual(await mod.poll({ timeout: 0 }), []);
  await mod.send("player_command", { command: "stop" });
  assert.deepEqual(await mod.take(), { type: "cancel", id: "o9-old" });
  assert.deepEqual((await bridge.value("status")).rules_held_by, ["the player"]);
  await mod.send("order_result", { id: "o9-old", success: false, cancelled: true });
});

Deno.test("a game that crashed and restarted takes back its name", async () => {
  using clock = fakeClock();
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  const timers = clock.countTimers();
  const crash = new AbortController();
  const poll = mod.poll({ signal: crash.signal });
  await until(() => clock.countTimers() > timers);
  crash.abort();
  await assert.rejects(poll);
  await until(() => clock.countTimers() === timers);
  await RawMod.connect(bridge.url);
  assert.deepEqual(bridge.core.games.all.map(({ name }) => name), ["raw"]);
});

Deno.test("no line, however bent, crashes the bridge or reaches a prototype", async () => {
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  const key = fc.constantFrom(
    "__proto__",
    "constructor",
    "prototype",
    "patch",
    "id",
    "name",
    "data",
    "success",
  );
  const data = fc.object({ key, maxDepth: 4, values: [fc.jsonValue({ maxDepth: 1 }), key] });
  const type = fc.constantFrom(
    "state_update",
    "event",
    "order_result",
    "progress",
    "log",
    "hello",
    "toString",
  );
  const line = fc.oneof(
    fc.string(),
    fc.tuple(type, data).map(([type, data]) => mod.line(type, data)),
  );
  const property = fc.asyncProperty(
    fc.array(line, { maxLength: 40, size: "max" }),
    async (lines) => {
      assert.equal((await mod.post(lines.join("\n"))).ok, true);
      assert.equal((await bridge.call("get_game_state")).error, undefined);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 60 });
  await mod.post(`{"type":"state_update","seq":1e9,"data":{"patch":{"a":{"__proto__":{"x":1}}}}}`);
  const deep = `{"type":"event","seq":2e9,"data":{"name":"a","data":${'{"a":'.repeat(1e5)}1${
    "}".repeat(1e5)
  }}}`;
  assert.match((await mod.post(deep)).skipped[0], /nested/);
  assert.deepEqual([Object.keys(Object.prototype), (await bridge.game()).state.a.x], [
    [],
    undefined,
  ]);
});
