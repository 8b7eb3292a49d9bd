import assert from "node:assert/strict";
import { heldCall } from "../../support/dialling.ts";
import { failure } from "../../support/godot_toolkit.ts";
import { fakeClock, until } from "../../support/time.ts";
import { test } from "./with_godot.ts";

const folder = { path: "res://a" };
const player = { node_path: "/root/Main/Player" };
const heal = { ...player, property: "health", value: 1 };

/** Starts a call, and resolves once the editor has said that it is queued. */
async function queued(bridge, name, args, options) {
  const { promise, resolve } = Promise.withResolvers();
  const reply = bridge.call(name, args, { ...options, whole: true, progress: resolve });
  await promise;
  return { reply };
}

/** Starts a change that the editor begins and does not finish. */
async function running(bridge, godot, options) {
  const held = heldCall();
  godot.editorMethods["editor.refresh"] = held.run;
  const reply = bridge.call("editor_refresh", {}, { ...options, whole: true });
  await held.started;
  // Reads pass a running change, and this one's reply follows the notice that it began.
  await bridge.value("debug_state");
  return { ...held, reply };
}

test("a change that is cancelled while the editor queues it never runs", async (bridge, godot) => {
  const free = godot.occupy(), stop = new AbortController();
  const { reply } = await queued(bridge, "folder_create", folder, { signal: stop.signal });
  stop.abort();
  assert.equal((await reply).error.code, "cancelled");
  await free();
  assert.ok(!godot.ran.includes("folder.create"));
});

test("a change that is cancelled after it began is reported as it ends", async (bridge, godot) => {
  for (
    const [result, code] of [[{}], [
      failure("INTERNAL", "Dictionary without 'success' key"),
      "cancelled",
    ]]
  ) {
    const stop = new AbortController(), cancels = godot.editor.sent("_cancel").length;
    const { reply, release } = await running(bridge, godot, { signal: stop.signal });
    stop.abort();
    await until(() => godot.editor.sent("_cancel").length > cancels);
    release(result);
    assert.equal((await reply).error?.code, code);
  }
});

test(
  "a change that waits too long is withdrawn, and known not to have run",
  async (bridge, godot) => {
    using clock = fakeClock();
    const free = godot.occupy();
    const { reply } = await queued(bridge, "folder_create", folder);
    await clock.tickAsync(30_000);
    assert.match((await reply).text, /^\[timeout\] folder_create did not run/);
    await free();
    assert.ok(!godot.ran.includes("folder.create"));
  },
);

test("time spent queued does not count against a change", async (bridge, godot) => {
  using clock = fakeClock();
  const free = godot.occupy(), held = heldCall();
  godot.editorMethods["folder.create"] = held.run;
  const { reply } = await queued(bridge, "folder_create", folder);
  await clock.tickAsync(25_000);
  free();
  await bridge.value("debug_state");
  await clock.tickAsync(25_000);
  held.release();
  assert.equal((await reply).error, undefined);
});

test("a change that overruns is unknown, and the next waits for its end", async (bridge, godot) => {
  using clock = fakeClock();
  const { reply, release } = await running(bridge, godot);
  const next = bridge.value("folder_create", folder);
  await clock.tickAsync(30_000);
  assert.equal((await reply).error.code, "unknown_outcome");
  await bridge.value("debug_state");
  assert.equal((await bridge.game()).queue.busy, true);
  assert.deepEqual(godot.editor.sent("folder.create"), []);
  release();
  await next;
  assert.equal(godot.editor.sent("editor.refresh").length, 1);
});

test(
  "the watchdog, a lost reply and a dying editor all leave a change unknown",
  async (bridge, godot) => {
    godot.editorMethods["folder.create"] = () => Promise.reject({ code: -32000, message: "stuck" });
    await bridge.fails("unknown_outcome", "folder_create", folder);
    godot.editorMethods["folder.create"] = () => failure("RESPONSE_TOO_LARGE");
    await bridge.fails("unknown_outcome", "folder_create", folder);
    const { reply } = await running(bridge, godot);
    godot.editor.kill();
    assert.equal((await reply).error.code, "unknown_outcome");
  },
);

test("a halted game is named as such, and the editor's actions go on", async (bridge, godot) => {
  godot.debugState.breaked = true;
  assert.match(
    await bridge.fails("unknown_outcome", "runtime_set_property", heal),
    /debug_continue/,
  );
  assert.match(await bridge.fails("game_frozen", "runtime_set_property", heal), /was not sent/);
  assert.deepEqual((await bridge.value("debugger_get_log")).lines, ["from disk"]);
  await bridge.value("folder_create", folder);
  await bridge.value("debug_continue");
  assert.equal((await bridge.value("runtime_get_script_vars", player)).variables.health, 1);
  assert.equal(godot.game.sent("runtime.set_property").length, 1);
  assert.deepEqual(godot.game.sent("_cancel"), []);
}, { playing: true });

test("input has time for its own delays, and then a deadline", async (bridge, godot) => {
  using clock = fakeClock();
  const held = heldCall(), game = await bridge.game();
  godot.gameMethods["input.simulate"] = held.run;
  const events = { event_type: "click", delay_after_ms: 20_000 };
  const late = bridge.fails("unknown_outcome", "input_simulate", { events });
  await held.started;
  await clock.tickAsync(49_000);
  assert.equal(game.queue.orders.length, 1);
  await clock.tickAsync(1000);
  await late;
}, { playing: true });
