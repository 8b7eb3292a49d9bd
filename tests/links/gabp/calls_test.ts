import assert from "node:assert/strict";
import { join } from "node:path";
import { dial, heldCall } from "../../support/dialling.ts";
import { libGabTool, startGabpMod } from "../../support/gabp_mod.ts";
import { startRimWorld } from "../../support/rimworld_mod.ts";
import { fakeClock, until } from "../../support/time.ts";

Deno.test("a call carries any text, and returns the result without its envelope", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const args = { pawnName: "Zoë 🦊 李" };
  assert.deepEqual(await bridge.value("rimworld_select_pawn", args), { success: true, args });
});

Deno.test("arguments that Lib.GAB would drop, default or rewrite are never sent", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const bad = (name, args) => bridge.fails("bad_arguments", `rimworld_${name}`, args);
  assert.match(await bad("pause_game", { paws: false }), /Did you mean "pause"/);
  assert.match(await bad("get_cell_info", { x: 1 }), /"z"/);
  assert.match(await bad("get_cell_info", { x: 2.6, z: 1 }), /integer/);
  assert.match(await bad("get_cell_info", { x: 2 ** 31, z: 1 }), /32-bit/);
  assert.match(await bad("select_pawn", { pawnName: "2026-01-02T03:04:05Z" }), /as a date/);
  assert.match(await bad("update_mod_settings", { values: [] }), /object/);
  assert.deepEqual(mod.calls, []);
  await bridge.value("rimworld_update_mod_settings", { values: { volume: 1 }, mode: "Fast" });
});

Deno.test("a failure inside a successful response is an error, with its details", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  mod.behaviour["rimworld/save_game"] = () => ({ success: false, message: "Not now", by: "fade" });
  assert.match(await bridge.fails("game_refused", "rimworld_save_game"), /"Not now".*"by":"fade"/);
  mod.behaviour["rimworld/save_game"] = () => {
    throw { message: "Main thread busy", code: "capability.timed_out" };
  };
  await bridge.fails("unknown_outcome", "rimworld_save_game");
});

Deno.test("tools that run code or open any file are off until allowed", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry }, { config: { allow: ["rimbridge_run_lua"] } });
  assert.match(await bridge.fails("forbidden", "rimbridge_compile_lua_file"), /"allow"/);
  await bridge.value("rimbridge_run_lua");
  const { actions } = await bridge.game();
  assert.equal(actions.filter(({ dangerous }) => dangerous).length, 2);
  assert.deepEqual(actions.filter(({ group }) => group.startsWith("rim")), []);
});

Deno.test("a slow call blocks no read and no event, and a crowd of reads no change", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const [play, zones] = [heldCall(), heldCall()];
  mod.behaviour["rimworld/play_for"] = play.run;
  mod.behaviour["rimworld/list_zones"] = zones.run;
  const playing = bridge.value("rimworld_play_for");
  await play.started;
  await bridge.value("rimworld_list_letters");
  mod.emit("system/status", { phase: "night" });
  await until(() => bridge.core.games.events.after(0).some((it) => it.data.phase === "night"));
  play.release();
  await playing;

  mod.calls.length = 0;
  const crowd = Array.from({ length: 40 }, () => bridge.value("rimworld_list_zones"));
  await until(() => mod.calls.length === 16);
  await bridge.value("rimworld_pause_game");
  zones.release();
  await Promise.all(crowd);
  assert.equal(mod.peers.size, 18, "events, 16 reads and a change");
});

Deno.test("a change that times out is unknown, and holds the queue until its reply", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const load = heldCall();
  mod.behaviour["rimworld/load_game_ready"] = load.run;
  using clock = fakeClock();
  const loading = bridge.fails("unknown_outcome", "rimworld_load_game_ready", { saveName: "a" });
  await load.started;
  await clock.tickAsync(179_000);
  const { queue } = await bridge.game();
  assert.equal(queue.orders.length, 1, "its default timeoutMs extends the deadline");
  await clock.tickAsync(1000);
  await loading;
  const pausing = bridge.value("rimworld_pause_game");
  await bridge.value("rimbridge_ping");
  assert.deepEqual(queue.orders.map(({ status }) => status), ["queued"]);
  load.release();
  await pausing;
  assert.equal(mod.calls.filter(({ name }) => name.includes("load")).length, 1);
});

Deno.test("when the game goes, a running change is unknown and a waiting one is not sent", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const play = heldCall();
  mod.behaviour["rimworld/play_for"] = play.run;
  const playing = bridge.fails("unknown_outcome", "rimworld_play_for");
  const pausing = bridge.call("rimworld_pause_game");
  await play.started;
  await mod.close();
  await playing;
  assert.match((await pausing).text, /before the order was sent|was not sent/);
});

Deno.test("screenshot leaves no file, and the mod's own tool never reuses a name", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const files = () => [...Deno.readDirSync(mod.folder)].map(({ name }) => name);
  assert.equal((await bridge.call("screenshot")).image.mime_type, "image/png");
  assert.deepEqual(files(), []);
  for (const _ of [1, 2]) await bridge.value("rimworld_take_screenshot", { fileName: "base" });
  assert.equal(files().filter((name) => name.startsWith("base_")).length, 2);

  const kept = join(mod.folder, files()[0]);
  mod.behaviour["rimworld/take_screenshot"] = () => ({ path: kept });
  await bridge.value("screenshot");
  assert.equal(files().length, 2, "only a file of the name that was asked for is deleted");
});

Deno.test("a mod that keeps to the specification gets one connection and only requests", async () => {
  const slow = heldCall();
  const tools = [
    { name: "a/slow", title: "Slow", inputSchema: { type: "object" }, run: slow.run },
    {
      name: "a/b_c",
      parameters: [{ name: "n", type: "Int32", required: true }],
      run: (it) => it.n,
    },
    { ...libGabTool("a_b/c", { tags: ["READ_ONLY"] }), run: () => "other" },
    { name: "a/look", run: () => Promise.reject({ code: -32402, message: "Dark" }) },
    { title: "no name" },
  ];
  await using mod = await startGabpMod({ tools, strict: true });
  await using bridge = await dial({
    game: { ...mod.entry, reads: ["a_look"], arguments_key: "parameters" },
  });
  const [, first, second] = (await bridge.game()).actions.map(({ name }) => name);
  assert.equal(await bridge.value(first, { n: "3" }), 3);
  assert.ok(mod.requests.some(({ params }) => params.parameters?.n === 3));
  const running = bridge.value("a_slow");
  await slow.started;
  assert.equal(await bridge.value(second), "other");
  assert.match(await bridge.fails("game_refused", "a_look"), /"Dark"/);
  slow.release();
  await running;
  assert.equal(mod.peers.size, 1);
});
