// Our own mod among shafts, enemies and changes of level.
import assert from "node:assert/strict";
import casualties from "../../games/casualties/mod.ts";
import { caverns, HALL, hallWith } from "../support/casualties_caves.ts";
import { buildGame } from "../support/casualties_game.ts";
import { modTest } from "../support/casualties_scenario.ts";
import { until } from "../support/time.ts";

await buildGame();

const shaft = (left, right) => hallWith((x) => x >= left && x <= right ? -55 : 0);
const companion = async (t) => (await t.look()).companion;
const comesTo = (t, x) => until(async () => Math.abs((await companion(t)).x - x) < 3.6);
const eventsOf = async (t, name) => (await t.events()).filter(({ type }) => type === name);

modTest(
  "a change of level ends a walk, and keeps the body and a follow placed in it",
  async (t) => {
    await t.ask("set", "companion", "bloodOxygen", 50);
    await t.state();
    const switches = (await eventsOf(t, "body_switched")).length;
    await t.ask("pause", true);
    const walk = t.fails("game_refused", "move_to", { x: 55, y: 0 });
    await until(async () => await t.ask("frames", 1) ?? (await companion(t)).push > 0);
    await t.ask("leaveLevel");
    assert.match(await walk, /A new level cut the order short/);
    assert.deepEqual([t.game.state.body, t.game.state.phase], ["companion", "changing levels"]);
    await t.ask("pause", false);
    assert.match(await t.fails("game_refused", "jump"), /is changing levels/);
    await t.value("follow");
    for (const x of [-30, -40]) await t.ask("level", HALL, x, 0);
    await t.ask("place", "player", -10, 0);
    await comesTo(t, -10);
    assert.equal((await eventsOf(t, "body_switched")).length, switches);
    assert.equal((await eventsOf(t, "interrupt")).length, 1);
  },
);

modTest("the state of a new level is sent before its event", async (t) => {
  await t.ask("leaveLevel");
  await until(() => t.game.state.phase === "changing levels");
  t.traffic.fromMod = "";
  await t.ask("level", HALL, -30, 0);
  await until(() => t.traffic.fromMod.includes("level_started"));
  assert.match(t.traffic.fromMod, /"position":\{"x":-30[^]*level_started/);
});

modTest("it appears on the player rather than over or beyond a shaft", async (t) => {
  for (const [offset_x, x] of [[2, 0], [8, 0], [20, 0], [-5, -5]]) {
    await t.value("destroy_ai_player");
    await t.ask("level", shaft(1, 14), 0, 0);
    await t.value("create_ai_player", { offset_x });
    assert.equal((await t.state()).position.x, x);
    assert.ok(Math.abs((await companion(t)).feet) < 0.3);
  }
});

modTest("a straight walk stops at a harmful drop, and takes a harmless one", async (t) => {
  const straight = { x: 40, y: 2, pathfind: false };
  for (
    const map of [
      shaft(10, 24),
      // At full speed it would fly over the ledge.
      hallWith((x) => x < 10 ? 0 : x < 14 ? -6 : -60),
      hallWith((x) => x < 10 ? 0 : x < 13 ? 3 : -55),
    ]
  ) {
    await t.ask("level", map, 0, 0);
    for (const _ of [1, 2]) {
      assert.match(await t.fails("game_refused", "move_to", straight), /drop that would hurt/);
    }
    await t.state();
    const { x, feet, falls } = await companion(t);
    assert.ok(x > 8 && feet > -7 && falls === 0, `${x}, ${feet}`);
  }
  await t.ask("level", hallWith((x) => x < 10 ? 0 : x < 20 ? -3 : 0), 0, 0);
  await t.value("move_to", straight);
  assert.match(await t.fails("game_refused", "move_to", { ...straight, x: 30, y: 32 }), /above/);
});

modTest("in wild caverns, neither a straight walk nor fleeing ends in a fall", async (t) => {
  for (let seed = 31; seed <= 42; seed++) {
    const { map, floors } = caverns(seed);
    const { x, y } = floors[seed % floors.length];
    await t.ask("level", map, x, y);
    await t.call("move_to", { x: seed % 2 ? 60 : -60, y, pathfind: false }, { whole: true });
    const at = await companion(t);
    await t.ask("spawn", "spider", at.x + 1, at.feet);
    await t.state();
    await t.call("flee", { distance: 30 }, { whole: true });
    assert.equal((await companion(t)).falls, 0, `seed ${seed}`);
  }
});

modTest("a follow with no way says so once, and goes on when there is one", async (t) => {
  await t.value("follow");
  await t.ask("place", "player", 0, 30);
  await until(() => t.traffic.fromMod.split("Waiting, since no way there").length > 3);
  const sent = await eventsOf(t, "follow_blocked");
  assert.deepEqual(sent.map(({ data }) => data), [{ reason: "no way there was found" }]);
  assert.match(t.traffic.fromMod, /"events":\[[^\]]*"follow_blocked"/);
  await t.ask("place", "player", 20, 0);
  await comesTo(t, 20);
});

modTest("it flees as far as it can, and says when it is cornered", async (t) => {
  await t.ask("level", hallWith((x) => x < -8 || x > 6 ? 14 : 0), 2, 0);
  await t.ask("spawn", "spider", 4, 1);
  await t.state();
  const { position, cornered } = await t.value("flee");
  assert.ok(cornered && position.x < -5, JSON.stringify(position));
  assert.match(await t.fails("game_refused", "flee"), /no further/);
  assert.equal((await t.value("flee", { distance: 7 })).cornered, false);
});

const STARTER = { "rules/starter.jsonc": await casualties.starterRules() };

for (const [name, files] of [["alone", {}], ["with the starter pack", STARTER]]) {
  modTest(`a hurt follower keeps away from an enemy until it is well: ${name}`, async (t) => {
    await t.value("follow");
    await t.ask("spawn", "spider", -1, 1);
    await t.ask("set", "limbs", "skinHealth", 80);
    await until(async () => (await eventsOf(t, "follow_blocked")).length);
    assert.match((await eventsOf(t, "follow_blocked"))[0].data.reason, /hurt.*enemy/);
    for (let second = 0; second < 12; second++) {
      await t.ask("frames", 50);
      const { x } = await companion(t);
      assert.ok(x > 7 && x < 16, `${x}`);
    }
    await t.ask("set", "limbs", "skinHealth", 100);
    await comesTo(t, 0);
  }, { files });
}
