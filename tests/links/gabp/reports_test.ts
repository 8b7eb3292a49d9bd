import assert from "node:assert/strict";
import { dial } from "../../support/dialling.ts";
import { startRimWorld } from "../../support/rimworld_mod.ts";
import { until } from "../../support/time.ts";

const eventsOf = (bridge, type) =>
  bridge.core.games.events.after(0).filter((it) => it.type === type).map(({ data }) => data);

Deno.test("events arrive though interleaved, and our own calls cause none", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  await bridge.value("rimworld_pause_game");
  mod.interleave("system/status", { who: "Zoë" }, "a longer one, and no object");
  await until(() => eventsOf(bridge, "system/status").length === 2);
  assert.deepEqual(eventsOf(bridge, "system/status"), [
    { value: "a longer one, and no object" },
    { who: "Zoë" },
  ]);
  assert.deepEqual(eventsOf(bridge, "rimbridge.operation"), []);
});

Deno.test("the mod's log lines go to the game's log", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  mod.emit("rimbridge.log", { logEntry: { Level: "warning", Message: "No def", RepeatCount: 5 } });
  await until(async () => (await bridge.call("get_log")).text.includes("No def (5 times)"));
});

Deno.test("a fault from before the connection blocks changes until acknowledged", async () => {
  await using mod = await startRimWorld();
  mod.raise("Null reference in some mod");
  await using bridge = await dial({ rim: mod.entry });
  assert.match(await bridge.fails("attention", "rimworld_load_game"), /Null reference.*attn_1/);
  await bridge.value("rimworld_list_colonists");
  mod.raise("And another", { quietly: true });
  assert.match((await bridge.call("acknowledge", { id: "attn_1" })).text, /"count":2.*And another/);
  assert.match((await bridge.call("get_log")).text, /Null reference[^]*And another/);
  assert.equal(mod.attention, null);
  await bridge.value("rimworld_load_game");
});

Deno.test("a change's fault stops the next change even if its event is late", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  mod.behaviour["rimworld/spawn_thing"] = () => mod.raise("Bad def", { quietly: true });
  await Promise.all([
    bridge.value("rimworld_spawn_thing"),
    bridge.fails("attention", "rimworld_save_game"),
  ]);
  assert.equal(mod.calls.length, 1);
});

Deno.test("attention follows the mod: replaced, cleared by another client, or advisory", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const game = await bridge.game();
  mod.raise("First");
  await until(() => game.attention);
  mod.raise("Second", { attentionId: "attn_2", quietly: true });
  assert.match(await bridge.fails("attention", "acknowledge", { id: "attn_1" }), /attn_2/);
  mod.emit("attention/cleared", { ...mod.attention, state: "cleared" });
  await until(() => !game.attention);
  mod.raise("Mind the gap", { attentionId: "attn_3", blocking: false });
  await until(() => eventsOf(bridge, "advisory").length);
  await bridge.value("rimworld_save_game");
});

Deno.test("a rule fires on a watch, and nothing is polled without one", async () => {
  await using mod = await startRimWorld();
  const watches = { letters: { action: "rimworld_list_letters", every: 0.05 } };
  await using bridge = await dial({ rim: { ...mod.entry, watches } });
  assert.deepEqual(mod.calls, []);
  const rules = [{ condition: "letters.totalCount > 0", action: "rimworld_pause_game" }];
  await bridge.value("set_contingency", { rules });
  await until(() => mod.calls.length > 1);
  assert.deepEqual([...new Set(mod.calls.map(({ name }) => name))], ["rimworld/list_letters"]);
  mod.colony.letters.push({ label: "Raid" });
  await until(() => mod.colony.paused);
});
