import assert from "node:assert/strict";
import { dial, heldCall, problem } from "../../support/dialling.ts";
import { fakeClock, until } from "../../support/time.ts";
import { startWorldBox } from "../../support/worldbox_mod.ts";

const failing = (error) => () => Promise.reject(error);

/** Moves a fake clock on, leaving sockets time to work, until `check` holds. */
function tickUntil(clock, check, ms = 200) {
  return until(async () => await check() || void await clock.tickAsync(ms));
}

Deno.test("the catalogue becomes the replaced server's 29 tools, and screenshot", async () => {
  await using mod = await startWorldBox({ flatHealth: true });
  await using bridge = await dial({ box: mod.entry });
  const names = (await bridge.game()).actions.map(({ name }) => name);
  assert.equal(names.filter((name) => name.startsWith("worldbox_")).length, 29);
  assert.equal((await bridge.value("worldbox_capabilities")).commands.length, 28);
  const args = { to: "*", content: "Zoë 🦊" };
  assert.deepEqual(await bridge.value("worldbox_send_message", args), { args });
  const { image, text } = await bridge.call("screenshot");
  assert.equal(image.mime_type, "image/png");
  assert.doesNotMatch(text, /base64/);
});

Deno.test("what the mod would misread, or write outside its saves, is never sent", async () => {
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  await bridge.fails("bad_arguments", "worldbox_get_tile", { x: "left", y: 1 });
  await bridge.fails("bad_arguments", "worldbox_paint_tile", { x: 1, y: 1, radius: 201 });
  assert.match(
    await bridge.fails("bad_arguments", "worldbox_generate_world", { zone_x: 4 }),
    /zone_y/,
  );
  await bridge.fails("limit", "worldbox_load_world", { bytes_b64: "A".repeat(4 * 1024 * 1024) });
  for (const folder of ["/tmp/x", "C:\\x", "C:x", "\\\\pc\\x", "../x", "a\\..\\..\\x", " /x"]) {
    assert.match(await bridge.fails("forbidden", "worldbox_save_world", { folder }), /any_path/);
  }
  await bridge.fails("forbidden", "worldbox_load_world", { path: "/tmp/x" });
  assert.deepEqual(mod.calls, []);
  await bridge.value("worldbox_save_world", { folder: "war..peace/save1" });
  await using trusting = await dial({ box: { ...mod.entry, any_path: true } });
  await trusting.value("worldbox_save_world", { folder: "/tmp/x" });
});

Deno.test("errors keep their code and suggestions, but not their echo", async () => {
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  const spawn = (code, error) => {
    mod.behaviour.spawn = failing(error);
    return bridge.fails(code, "worldbox_spawn", { entity_id: "wolff" });
  };
  const unknown = { code: "UNKNOWN_ASSET", message: "no such actor", did_you_mean: ["wolf"] };
  const message = await spawn("game_refused", unknown);
  assert.match(message, /\[UNKNOWN_ASSET\] no such actor.*\["wolf"\]/);
  assert.doesNotMatch(message, /wolff/);
  await spawn("not_your_turn", { status: 409, code: "TURN_NOT_YOURS" });
  await spawn("forbidden", { status: 403, code: "PERMISSION_DENIED" });
  const late = { status: 504, code: "MAIN_THREAD_TIMEOUT" };
  await spawn("game_frozen", { ...late, message: "30s before reaching the main thread." });
  mod.behaviour.invoke_power = () => ({ accepted: false });
  await bridge.fails("game_refused", "worldbox_invoke_power");
  await spawn("unknown_outcome", { ...late, message: "Abandoned after 60 s." });
});

Deno.test("only BUSY is tried again", async () => {
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  const busy = failing({ status: 503, code: "BUSY" });
  mod.behaviour.spawn = () => mod.calls.length < 3 ? busy() : { spawned: 1 };
  await bridge.value("worldbox_spawn");
  mod.behaviour.spawn = busy;
  await bridge.fails("limit", "worldbox_spawn");
  mod.behaviour.spawn = failing({ hangUp: true });
  await bridge.fails("unknown_outcome", "worldbox_spawn");
  assert.equal(mod.calls.length, 3 + 3 + 1);
});

Deno.test("in a frozen game a change ends unknown, and the queue waits for a frame", async () => {
  using clock = fakeClock();
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  const game = await bridge.game();
  const spawn = heldCall();
  mod.behaviour.spawn = spawn.run;
  const spawning = bridge.fails("unknown_outcome", "worldbox_spawn");
  const pausing = bridge.value("worldbox_pause");
  await spawn.started;
  mod.frozen = true;
  await tickUntil(clock, () => game.status === "frozen");
  await bridge.fails("game_frozen", "worldbox_get_world_state");
  await clock.tickAsync(65_000);
  await spawning;
  assert.ok(game.queue.busy && !mod.world.paused);
  mod.frozen = false;
  await tickUntil(clock, () => mod.world.paused);
  await pausing;
  assert.deepEqual(mod.calls.map(({ name }) => name), ["spawn", "pause"]);
});

Deno.test("a new world returns once it has loaded", async () => {
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  const loading = [false, true, false];
  mod.behaviour.generate_world = () => ({ scheduled: true, note: "Poll the tick." });
  mod.behaviour.get_ui_state = () => ({ world_loading: loading.shift() });
  assert.match((await bridge.call("worldbox_generate_world")).text, /^{"loaded":true}/);
  assert.deepEqual(loading, []);
});

Deno.test("a restart is noticed, and a call to a closed game is known not to have run", async () => {
  using clock = fakeClock();
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  const before = await bridge.game();
  await tickUntil(clock, () => mod.polls > 2);
  mod.tick = 0;
  await tickUntil(clock, () => before.status === "gone" && bridge.core.games.get("box"));
  await bridge.value("worldbox_whoami");
  await mod.close();
  assert.match(await bridge.fails("no_game", "worldbox_pause"), /not sent|not connected/);
  await tickUntil(clock, () => !bridge.core.games.get("box"));
});

Deno.test("a rule fires on a watch", async () => {
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  mod.world.people = 2;
  const rules = [{ condition: "world.population_alive < 5", action: "worldbox_pause" }];
  await bridge.value("set_contingency", { rules });
  await until(() => mod.world.paused);
});

Deno.test("a mod too old for save names is reported, and is given none", async () => {
  await using mod = await startWorldBox({ version: "0.3.10" });
  await using bridge = await dial({ box: mod.entry });
  await problem(bridge, /"0.3.10" is too old.*0.4.0 or newer/);
  await bridge.fails("unsupported", "worldbox_save_world", { folder: "save1" });
  assert.deepEqual(mod.calls, []);
  await bridge.value("worldbox_pause");
});

Deno.test("an id past 2^53 comes out, and goes back, exactly", async () => {
  const id = "90071992547409931";
  await using mod = await startWorldBox();
  await using bridge = await dial({ box: mod.entry });
  mod.behaviour.list_kingdoms = () => ({ items: [{ id: JSON.rawJSON(id) }] });
  assert.deepEqual(await bridge.value("worldbox_list_kingdoms"), { items: [{ id }] });
  await bridge.value("worldbox_list_cities", { kingdom_id: id });
  assert.match(mod.lastBody, new RegExp(`"kingdom_id":${id}}`));
});
