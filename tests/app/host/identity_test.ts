import assert from "node:assert/strict";
import { startBridge } from "../../support/bridge.ts";
import { RawMod } from "../../support/raw_mod.ts";
import { HEAL } from "../../support/rules.ts";
import { fakeClock, until } from "../../support/time.ts";

const farm = (health, more) => ({
  name: "farm",
  state: { health, max_health: 100, body: "companion" },
  ...more,
});

/** Connects beside a namesake that is alive, and so keeps reporting. */
async function connectBeside(other, url, hello) {
  let mod;
  RawMod.connect(url, hello).then((it) => mod = it);
  return await until(async () => await other.send("state_update", {}) && mod);
}

/** The next host, with the first client's choice of game, as a takeover hands it on. */
async function takeOver(bridge, mods) {
  const { chosen } = bridge.connection;
  await bridge.host.close();
  const next = startBridge({ home: bridge.home });
  for (const mod of mods) mod.url = next.url;
  return { ...next, ...next.connect({ chosen }) };
}

Deno.test("two games of one name keep their names and their clients, whichever is back first", async () => {
  await using first = startBridge();
  const a = await RawMod.connect(first.url, farm(1));
  const b = await connectBeside(a, first.url, farm(2));
  await first.value("use_game", { name: "farm" });
  await using next = await takeOver(first, [a, b]);

  const reading = next.value("get_game_state");
  await b.greet(farm(2));
  await a.greet(farm(1));
  assert.equal((await reading).health, 1);
  assert.equal(next.core.games.get("farm-2").state.health, 2);
});

Deno.test("the first of two games to come back does not pass for the only one", async () => {
  await using first = startBridge();
  const a = await RawMod.connect(first.url, farm(1));
  const b = await RawMod.connect(first.url, farm(2, { name: "mine" }));
  await using next = await takeOver(first, [a, b]);
  await b.greet(farm(2, { name: "mine" }));
  const refused = next.fails("several_games", "wait");
  await a.greet(farm(1));
  await refused;
});

Deno.test("a mod that reloads and leaves its poll open is the same game, with its rules", async () => {
  using clock = fakeClock();
  await using bridge = startBridge();
  const old = await RawMod.connect(bridge.url, farm(100));
  await bridge.value("set_contingency", { rules: [HEAL] });
  const leftOpen = old.poll();
  await until(async () => (await fetch(`${bridge.url}/health`)).json());
  await clock.tickAsync(4000);

  const reloading = RawMod.connect(bridge.url, farm(5));
  await leftOpen;
  await clock.tickAsync(1500);
  const mod = await reloading;
  assert.deepEqual((await bridge.value("status")).games.map(({ name }) => name), ["farm"]);
  assert.equal((await bridge.value("get_game_state")).health, 5);
  assert.equal((await mod.take()).action, "use_item");
});

Deno.test("a client stays with its world, and is refused in another until it chooses", async () => {
  await using bridge = startBridge();
  const visit = async (world, health) => await RawMod.connect(bridge.url, farm(health, { world }));
  const home = await visit("home", 1);
  await bridge.value("get_game_state");
  await home.send("bye");

  const other = await visit("other", 2);
  assert.match(await bridge.fails("no_game", "wait"), /world that you were in has gone/);
  assert.match((await bridge.value("status")).using, /has gone/);
  await visit("home", 3);
  assert.equal((await bridge.value("get_game_state")).health, 3);
  await bridge.value("use_game", { name: "farm" });
  assert.equal((await bridge.value("get_game_state")).health, 2);
  assert.deepEqual(await other.poll({ timeout: 0 }), []);
});

Deno.test("when either of two games may have restarted, the order is refused", async () => {
  await using bridge = startBridge();
  const a = await RawMod.connect(bridge.url, farm(1));
  await bridge.value("get_game_state");
  const b = await connectBeside(a, bridge.url, farm(2));
  for (const mod of [a, b]) await mod.send("bye");
  await RawMod.connect(bridge.url, farm(3));
  await bridge.fails("no_game", "wait");
});

Deno.test("after a takeover a standing order is still its agent's, and no other's", async () => {
  const role = "faction_player";
  const agents = { north: { token: "n".repeat(16), role }, south: { token: "s".repeat(16), role } };
  await using first = startBridge({ files: { "config.jsonc": { agents } }, agent: "north" });
  const mod = await RawMod.connect(first.url);
  const following = first.value("follow");
  const { type: _, ...order } = await mod.take();
  await mod.send("progress", { id: order.id });
  await following;
  await first.host.close();

  await using next = startBridge({ home: first.home, agent: "north" });
  mod.url = next.url;
  await mod.greet({ running: [order] });
  assert.deepEqual((await next.connect({ agent: "south" }).value("stop")).cancelled, []);
  const stopping = next.value("stop");
  assert.deepEqual(await mod.take(), { type: "cancel", id: order.id });
  await mod.send("order_result", { id: order.id, success: false, cancelled: true });
  assert.equal((await stopping).cancelled.length, 1);
});

Deno.test("a reload that overlaps its old run becomes that world once the old run has gone", async () => {
  await using bridge = startBridge();
  const old = await RawMod.connect(bridge.url, farm(1, { world: "home" }));
  await old.send("player_command", { command: "stop" });
  await bridge.value("get_game_state");
  const next = await connectBeside(old, bridge.url, farm(2, { world: "home" }));
  await old.send("bye");
  await next.greet(farm(2, { world: "home" }));
  assert.equal((await bridge.value("get_game_state")).health, 2);
  assert.deepEqual((await bridge.value("status")).games.map(({ name }) => name), ["farm"]);
  await bridge.fails("stopped", "wait");
});
