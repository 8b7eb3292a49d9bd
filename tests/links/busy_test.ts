import assert from "node:assert/strict";
import { dial, heldCall } from "../support/dialling.ts";
import { GodotToolkit } from "../support/godot_toolkit.ts";
import { startRimWorld } from "../support/rimworld_mod.ts";
import { fakeClock, until } from "../support/time.ts";
import { UnityMod } from "../support/unity_mod.ts";
import { startWorldBox } from "../support/worldbox_mod.ts";

/** `hang` resolves once the mod has the first change, which it never answers. */
async function secondIsTold(mod, { first, second, hang }) {
  await using bridge = await dial({ game: mod.entry });
  const { queue } = await bridge.game();
  using clock = fakeClock();
  const started = hang();
  const lost = bridge.fails("unknown_outcome", ...first);
  const waiting = bridge.fails("game_frozen", ...second);
  await started;
  await until(async () => queue.busy || void await clock.tickAsync(1000));
  await lost;
  assert.deepEqual(queue.orders.map(({ status }) => status), ["queued"]);
  await clock.tickAsync(30_000);
  assert.match(await waiting, /was not sent: game has yet to answer an earlier call/);
  assert.deepEqual([queue.busy, queue.orders], [true, []]);
}

const unanswered = (methods, name) => () => {
  const held = heldCall();
  methods[name] = held.run;
  return held.started;
};

Deno.test("a change behind a GABP call that never answers ends game_frozen", async () => {
  await using mod = await startRimWorld();
  await secondIsTold(mod, {
    first: ["rimworld_save_game"],
    second: ["rimworld_pause_game"],
    hang: unanswered(mod.behaviour, "rimworld/save_game"),
  });
  assert.equal(mod.colony.paused, false);
});

Deno.test("so does one behind a hung Godot editor", async () => {
  await using godot = new GodotToolkit();
  await secondIsTold(godot, {
    first: ["editor_refresh"],
    second: ["folder_create", { path: "res://a" }],
    hang: unanswered(godot.editorMethods, "editor.refresh"),
  });
  assert.deepEqual(godot.editor.sent("folder.create"), []);
});

Deno.test("so does one in a frozen Unity game", async () => {
  using mod = new UnityMod();
  await secondIsTold(mod, {
    first: ["set_gameobject_active", { instance_id: 7, active: false }],
    second: ["set_text", { component_instance_id: 1, text: "next" }],
    async hang() {
      mod.stall();
      await until(() => mod.sent("set_gameobject_active").length);
    },
  });
  assert.deepEqual(mod.sent("set_text"), []);
});

Deno.test("so does one in a frozen WorldBox", async () => {
  await using mod = await startWorldBox();
  mod.frozen = true;
  await secondIsTold(mod, {
    first: ["worldbox_spawn"],
    second: ["worldbox_pause"],
    hang: unanswered(mod.behaviour, "spawn"),
  });
  assert.equal(mod.world.paused, false);
});
