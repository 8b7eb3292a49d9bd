import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { dial, problem } from "../support/dialling.ts";
import { scratchHome } from "../support/home.ts";
import { startRimWorld } from "../support/rimworld_mod.ts";

const toolNamed = async ({ connection }, name) =>
  (await connection.tools()).find((tool) => tool.name === name);

Deno.test("a pin is listed before its game has ever run, and keeps its schema afterwards", async () => {
  await using mod = await startRimWorld();
  const tools = { pin: { rim: ["rimworld_frame_pawns"] } };
  using home = scratchHome({ "config.jsonc": { tools } });
  {
    await using bridge = startBridge({ home });
    assert.ok(await toolNamed(bridge, "rimworld_frame_pawns"));
    home.write("config.jsonc", { tools, games: { rim: mod.entry } });
    await bridge.game("rim");
  }
  await mod.close();
  await using bridge = startBridge({ home });
  const { inputSchema } = await toolNamed(bridge, "rimworld_frame_pawns");
  assert.ok(inputSchema.properties.ids.items, "strict clients need items");
  assert.match(await bridge.fails("no_game", "rimworld_frame_pawns"), /"rim" is not connected/);
});

Deno.test("a pin goes to its own game, and clashing names get the game's in front", async () => {
  await using a = await startRimWorld();
  await using b = await startRimWorld();
  const pin = { a: ["rimworld_pause_game", "screenshot"], b: ["rimworld_pause_game"] };
  await using bridge = await dial({ a: a.entry, b: b.entry }, { config: { tools: { pin } } });
  await bridge.value("use_game", { name: "b" });
  await bridge.value("rimworld_pause_game");
  await bridge.value("a_screenshot");
  assert.deepEqual([a.calls.length, b.calls.length], [2, 0]);
  await bridge.value("b_rimworld_pause_game");
  await bridge.value("run_command", { name: "rimworld_pause_game", game: "b" });
  await a.close();
  assert.ok((await bridge.call("rimworld_pause_game")).error);
  assert.deepEqual([a.calls.length, b.calls.length], [2, 2]);
});

Deno.test("a pin grants nothing: read-only clients and `allow` still hold", async () => {
  await using mod = await startRimWorld();
  const pin = { rim: ["rimbridge_run_lua", "rimworld_pause_game", "rimworld_list_zones"] };
  await using bridge = await dial({ rim: mod.entry }, { config: { tools: { pin } } });
  await bridge.fails("forbidden", "rimbridge_run_lua");
  const watcher = bridge.connect({ readOnly: true });
  assert.equal(await toolNamed(watcher, "rimworld_pause_game"), undefined);
  await watcher.fails("forbidden", "rimworld_pause_game");
  await watcher.value("rimworld_list_zones");
});

Deno.test("dropped groups leave list_commands, and mistyped names are reported", async () => {
  await using mod = await startRimWorld();
  const tools = { pin: { rim: ["rimworld_pause_gam"] }, drop: { rim: ["profiling", "camra"] } };
  await using bridge = await dial({ rim: mod.entry }, { config: { tools } });
  const overview = await bridge.value("list_commands");
  assert.match(overview, /rim camera/);
  assert.doesNotMatch(overview, /profiling|dpa/);
  await problem(bridge, /tools.pin: rim .*Did you mean "rimworld_pause_game"/);
  await problem(bridge, /tools.drop: rim .*Did you mean "camera"/);
});

Deno.test("a damaged memory of pins is replaced", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry }, {
    config: { tools: { pin: { rim: ["rimworld_pause_game"] } } },
    files: { "state/pinned.json": "{" },
  });
  assert.equal(bridge.core.store.read("pinned").pins.length, 1);
});
