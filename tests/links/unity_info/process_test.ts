import assert from "node:assert/strict";
import link from "../../../links/unity_info/mod.ts";
import { startBridge } from "../../support/bridge.ts";
import { problem } from "../../support/dialling.ts";
import { fakeClock, until } from "../../support/time.ts";
import { UnityMod } from "../../support/unity_mod.ts";

function bridgeTo(mods, settings) {
  const unity = { link: "unity-info", ports: mods.map(({ port }) => port), ...settings };
  return startBridge({ files: { "config.jsonc": { games: { unity } } } });
}

const hide = { instance_id: 7, active: false };

Deno.test("discovery names the product, skips strangers and does not guess", async () => {
  using one = new UnityMod(), two = new UnityMod({ product: "Other" }), stranger = new UnityMod();
  stranger.methods.ping = () => ({ status: "ok" });
  const ports = [stranger.port, one.port];
  assert.deepEqual(await link.discover({ ports }), { ports, product: "Harbor Life" });
  ports.push(two.port);
  await assert.rejects(link.discover({ ports }), /"Harbor Life" on port \d+, "Other" on port/);
  assert.equal((await link.discover({ ports, product: "other" })).product, "Other");
  await assert.rejects(link.discover({ port: stranger.port }), /No Unity game answers/);
});

Deno.test("a loading game is busy rather than absent, and connects when it runs", async () => {
  using clock = fakeClock();
  using mod = new UnityMod();
  mod.stall();
  await using bridge = bridgeTo([mod]);
  await until(() => mod.requests.length);
  await clock.tickAsync(2000);
  await problem(bridge, /may still be loading/);
  mod.resume();
  await clock.tickAsync(200);
  await bridge.game();
});

Deno.test("another game on the same port gets no calls, but a restart does", async () => {
  using first = new UnityMod();
  await using bridge = bridgeTo([first]);
  await bridge.game();
  await first.exit();
  using other = new UnityMod({ port: first.port, product: "Other" });
  await problem(bridge, /No "Harbor Life" answers.*"Other"/);
  await bridge.fails("no_game", "set_gameobject_active", hide);
  assert.deepEqual(other.sent("set_gameobject_active"), []);
  await other.exit();
  using again = new UnityMod({ port: first.port });
  await bridge.game("unity");
  assert.equal((await bridge.value("get_runtime_summary")).process_id, again.pid);
});

Deno.test("a second copy that ran all along does not take the first one's place", async () => {
  using first = new UnityMod(), copy = new UnityMod({ product: "Other", uptime: 600 });
  await using bridge = bridgeTo([first, copy], { product: "Harbor Life" });
  await bridge.game();
  copy.product = first.product;
  await first.exit();
  await problem(bridge, /already running/);
  assert.deepEqual(bridge.core.games.all, []);
});

Deno.test("select_bridge_target moves only its caller", async () => {
  using one = new UnityMod(), two = new UnityMod({ product: "Other" });
  await using bridge = bridgeTo([one, two], { product: "Harbor Life" });
  await bridge.game();
  const other = bridge.connect();
  const { targets } = await other.value("list_bridge_targets");
  assert.deepEqual(targets.map((it) => it.process_id), [one.pid, two.pid]);
  await bridge.value("select_bridge_target", { port: two.port });
  assert.equal((await bridge.value("get_runtime_summary")).process_id, two.pid);
  assert.equal((await other.value("get_runtime_summary")).process_id, one.pid);
  assert.equal((await bridge.value("select_bridge_target", { auto_select: true })).game, "unity");
  await bridge.fails("no_game", "select_bridge_target", { port: 1 });
});

Deno.test("a change that times out is unknown, runs once, and holds the next back", async () => {
  using mod = new UnityMod();
  await using bridge = bridgeTo([mod]);
  const game = await bridge.game();
  mod.stall();
  const late = bridge.fails("unknown_outcome", "set_gameobject_active", hide);
  const next = bridge.value("set_text", { component_instance_id: 1, text: "next" });
  await until(() => mod.sent("set_gameobject_active").length);
  mod.timeOut();
  await late;
  assert.equal(game.queue.busy, true);
  await bridge.fails("game_frozen", "list_scenes");
  assert.deepEqual(mod.sent("set_text"), []);
  mod.resume();
  await next;
  assert.equal(game.status, "ready");
  assert.deepEqual(mod.sent("set_gameobject_active"), [hide]);
});

Deno.test("a call outwaits the mod's own limit, and then ends even with no reply", async () => {
  using mod = new UnityMod();
  await using bridge = bridgeTo([mod]);
  const game = await bridge.game();
  using clock = fakeClock();
  mod.stall();
  const read = bridge.fails("game_frozen", "snapshot_scene");
  await until(() => mod.sent("snapshot_scene").length);
  await clock.tickAsync(61_000);
  assert.equal(game.queue.orders.length, 1);
  await clock.tickAsync(4000);
  await read;
});

Deno.test("stop ends a read at once; a change that the game takes with it is unknown", async () => {
  using mod = new UnityMod();
  await using bridge = bridgeTo([mod]);
  await bridge.game();
  mod.stall();
  const stop = new AbortController();
  const read = bridge.call("list_scenes", {}, { signal: stop.signal });
  const change = bridge.fails("unknown_outcome", "set_gameobject_active", hide);
  await until(() => mod.sent("list_scenes").length && mod.sent("set_gameobject_active").length);
  stop.abort();
  assert.equal((await read).error.code, "cancelled");
  mod.exit();
  await change;
});

Deno.test("a game whose mod stops listening leaves, with no call to find that out", async () => {
  using clock = fakeClock();
  using mod = new UnityMod();
  await using bridge = bridgeTo([mod]);
  const game = await bridge.game();
  mod.stopListening();
  // On Windows the port closes a moment later, so it may take the next check.
  await until(async () => await clock.tickAsync(2000) && game.status === "gone");
});
