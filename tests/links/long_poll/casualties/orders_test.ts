import assert from "node:assert/strict";
import { startCasualties } from "../../../support/casualties_mod.ts";
import { until } from "../../../support/time.ts";

const actions = (mod) => mod.orders.map(({ action }) => action);
const isBusy = async (play) => (await play.value("status")).games[0].busy_with_other_order === true;

Deno.test("an order returns the game's verdict, with the state that it led to", async () => {
  await using play = await startCasualties({ companion: false });
  const created = await play.value("create_ai_player", { offset_x: "3" });
  assert.deepEqual(created, { body: "companion", position: { x: 3, y: 1.5 } });
  const arrived = await play.during(play.value("move_to", { x: 9, y: 1.5 }));
  assert.deepEqual(arrived.position, { x: 9, y: 1.5 });
  assert.equal((await play.value("get_game_state")).position.x, 9);
  const why = await play.during(play.fails("game_refused", "move_to", { x: 9, y: -30 }));
  assert.match(why, /Failed to reach target/);
});

Deno.test("what only a prebuilt mod can do is forwarded, or is a clear error", async () => {
  await using play = await startCasualties();
  for (const name of ["pick_up_item", "drop_item", "sleep"]) {
    assert.match(await play.fails("unsupported", name), new RegExp(`mod cannot do ${name}`));
  }
  await play.fails("unsupported", "get_nearby_items");
  await play.fails("unsupported", "say", { message: "hi" });
  play.mod.extras = ["pick_up_item"];
  await play.value("pick_up_item", { item: "rope", slot: -1 });
  assert.equal(play.mod.orders.at(-1).item, "rope");
});

Deno.test("orders placed together run in turn, each under an id of its own", async () => {
  await using play = await startCasualties();
  const names = Array.from({ length: 30 }, (_, i) => i % 10 ? "create_ai_player" : "jump");
  await play.during(Promise.all(names.map((name) => play.value(name))));
  assert.deepEqual(actions(play.mod), names);
  assert.equal(new Set(play.mod.orders.map(({ id }) => id)).size, 30);
});

Deno.test("nothing that would jam the mod is sent, raw orders included", async () => {
  await using play = await startCasualties();
  const bad = [null, "", "left", "1e999", 1e39, [1], { x: 1 }, true];
  for (const x of bad) {
    await play.fails("bad_arguments", "send_order", { action: "move_to", parameters: { x, y: 0 } });
  }
  await play.fails("bad_arguments", "jump", { hold_seconds: 6 });
  await play.fails("bad_arguments", "wait", { seconds: 3601 });
  await play.fails("bad_arguments", "move_to", { x: 1, y: 2, z: 3 });
  await play.fails("unsupported", "send_order", { action: "cancel" });
  assert.deepEqual(play.mod.orders, []);
  await play.value("send_order", { action: "create_ai_player" });
  await play.value("send_order", { action: "create_ai_player", parameters: { offset_x: null } });
  assert.equal(play.mod.jammed, false);
});

Deno.test("console is off until the player allows it", async () => {
  const line = { action: "console", parameters: { command: "heal" } };
  {
    await using play = await startCasualties();
    assert.match(await play.fails("forbidden", "send_order", line), /"allow": \["console"\]/);
    assert.deepEqual(play.mod.orders, []);
  }
  await using play = await startCasualties({ files: { "config.jsonc": { allow: ["console"] } } });
  await play.value("send_order", line);
  assert.equal(play.mod.orders[0].command, "heal");
});

Deno.test("the mod's blindness to items is not passed off as empty pockets", async () => {
  await using play = await startCasualties({ before: (it) => it.world.ai.items = ["gel", "gel"] });
  assert.equal("inventory" in await play.value("get_game_state"), false);
  assert.match(await play.fails("game_refused", "use_item", { item: "gel" }), /often misses/);
  const treat = { limb: "Head", item_id: "gel" };
  assert.match(await play.fails("game_refused", "heal_ai", treat), /often misses/);
  play.mod.world.seesItems = true;
  assert.match(await play.during(play.value("use_item", { item: "gel" })), /in the hand/);
  assert.deepEqual(play.state().inventory, [{ item: "gel", count: 2 }]);
});

Deno.test("a lost order or result is unknown, and the order is not sent again", async () => {
  await using play = await startCasualties();
  const { mod } = play;
  const isOurs = ({ data }) => /^o\d/.test(data.id);
  mod.losesPost = isOurs;
  await play.during(play.fails("unknown_outcome", "jump"));
  mod.losesPost = () => false;
  mod.losesDelivery = isOurs;
  await play.during(play.fails("unknown_outcome", "destroy_ai_player"));
  mod.losesDelivery = () => false;
  await play.value("create_ai_player");
  assert.deepEqual(actions(mod), ["jump", "create_ai_player"]);
});

Deno.test("a result with someone else's id ends no order of ours", async () => {
  await using play = await startCasualties();
  const walk = play.value("move_to", { x: 20, y: 1.5 });
  await until(() => play.mod.current);
  await play.mod.post("order_result", { id: "140231", success: true, error: null });
  play.mod.press("jump");
  assert.equal((await play.during(walk)).position.x, 20);
});

Deno.test("the F6 stop button, which reports nothing, ends the order as unknown", async () => {
  await using play = await startCasualties();
  const walk = play.fails("unknown_outcome", "move_to", { x: 900, y: 1.5 });
  await play.pass(2);
  play.mod.press("stop");
  assert.match(await play.during(walk), /F6/);
});

Deno.test("orders wait behind one from the F6 panel, and callers learn how to end it", async () => {
  await using play = await startCasualties();
  play.mod.followRuns = true;
  play.mod.press("follow");
  const both = Promise.all([play.value("jump"), play.value("destroy_ai_player")]);
  await play.pass(15);
  assert.ok(await isBusy(play));
  assert.equal(play.events("mod_busy").length, 1);
  assert.match(play.events("mod_busy")[0].why, /F6/);
  play.mod.press("stop");
  await play.during(both);
  assert.deepEqual(actions(play.mod), ["follow", "jump", "destroy_ai_player"]);
});

Deno.test("an order stopped while the mod is busy never runs", async () => {
  await using play = await startCasualties();
  play.mod.press("wait", { seconds: 3 });
  const jump = play.fails("cancelled", "jump");
  await until(() => isBusy(play));
  assert.deepEqual((await play.value("stop")).still_running, [
    "an order inside casualties-unknown",
  ]);
  await jump;
  await play.pass(5);
  assert.deepEqual(actions(play.mod), ["wait"]);
  assert.equal(await isBusy(play), false);
});

Deno.test("a walk jammed by a level change is given up after 120 s of game time", async () => {
  await using play = await startCasualties();
  let ended = false;
  const walk = play.fails("unknown_outcome", "move_to", { x: 900, y: 1.5 })
    .finally(() => ended = true);
  await play.pass(1);
  play.mod.world.ai = undefined;
  play.mod.world.materialAt = () => undefined;
  await play.pass(90);
  await play.pass(45, { paused: true, step: 1 });
  assert.equal(ended, false);
  assert.match(await play.during(walk), /120 s/);
  assert.ok(await isBusy(play));
  play.mod.press("stop");
  await play.during(play.value("create_ai_player"));
});

Deno.test("an order meant for the companion never moves the player instead", async () => {
  await using play = await startCasualties();
  play.mod.press("wait", { seconds: 3 });
  const walk = play.fails("cancelled", "move_to", { x: 9, y: 1.5 });
  await play.pass(1);
  play.mod.world.ai = undefined;
  assert.match(await play.during(walk), /would move the player/);
  assert.equal((await play.during(play.value("move_to", { x: 4, y: 1.5 }))).body, "human");
});

Deno.test("nor does one that is placed before any reading shows the companion gone", async () => {
  await using play = await startCasualties();
  play.mod.world.ai = undefined;
  assert.match(await play.fails("cancelled", "jump"), /would move the player/);
  assert.deepEqual(play.mod.orders, []);
  await play.value("create_ai_player");
  play.mod.world.ai = undefined;
  assert.equal((await play.value("create_ai_player")).body, "companion");
});

Deno.test("stop ends a long wait, and admits that a walk goes on", async () => {
  await using play = await startCasualties();
  const wait = play.fails("cancelled", "wait", { seconds: 600 });
  await play.pass(2.5);
  await play.during(Promise.all([play.value("user_interact", { message: "mine" }), wait]));
  assert.equal(play.mod.current, undefined);

  const walk = play.value("move_to", { x: 30, y: 1.5 });
  await until(() => play.mod.current);
  assert.match((await play.during(play.value("stop"))).still_running[0], /^move_to/);
  assert.equal((await play.during(walk)).position.x, 30);
});
