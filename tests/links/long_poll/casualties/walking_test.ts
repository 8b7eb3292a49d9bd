import assert from "node:assert/strict";
import { startCasualties } from "../../../support/casualties_mod.ts";

Deno.test("follow keeps up in short moves, yields to an order, and stops", async () => {
  await using play = await startCasualties({ before: (mod) => mod.followRuns = true });
  const { world, orders } = play.mod;
  assert.match(await play.value("follow", { distance: 3 }), /standing order.*running/);
  world.human.x = 30;
  await play.pass(6);
  assert.equal(world.ai.x, 27);
  assert.deepEqual(orders.map(({ action, x }) => `${action} ${x}`), [
    "move_to 10",
    "move_to 18",
    "move_to 26",
    "move_to 27",
  ]);

  world.human.x = 900;
  await play.pass(1);
  await play.during(play.value("jump"));
  const resumedAt = world.ai.x;
  await play.pass(2);
  assert.ok(world.ai.x > resumedAt);

  await play.during(play.value("stop"));
  await play.pass(1);
  const stoppedAt = world.ai.x;
  await play.pass(3);
  assert.equal(world.ai.x, stoppedAt);
  assert.deepEqual((await play.value("status")).games[0].orders, []);
});

Deno.test("follow needs a companion, and sits out while there is none", async () => {
  await using play = await startCasualties({ companion: false });
  const { world } = play.mod;
  assert.match(await play.fails("failed", "follow"), /create_ai_player/);
  assert.match(await play.fails("failed", "move_to_player"), /create_ai_player/);
  await play.value("create_ai_player");
  await play.value("follow");
  world.ai = undefined;
  await play.pass(3);
  assert.equal((await play.value("status")).games[0].orders[0].status, "paused");
  await play.value("create_ai_player", { offset_x: 9 });
  await play.pass(3);
  assert.deepEqual([world.human.x, world.ai.x], [0, 2]);
});

Deno.test("follow outlasts lost answers, and retries a failed walk once the player moves", async () => {
  await using play = await startCasualties();
  const { mod } = play;
  await play.value("follow");
  mod.losesPost = ({ data }) => "query_x" in data;
  await play.pass(2);
  mod.losesPost = () => false;
  mod.reaches = () => false;
  mod.world.human.x = 20;
  await play.pass(6);
  assert.deepEqual(mod.orders.map(({ x }) => x), [10, 20]);
  mod.reaches = () => true;
  mod.world.human.x = 24;
  await play.pass(5);
  assert.equal(mod.world.ai.x, 22);
});

Deno.test("move_to_player steps on the ground, over a hill, to where the player is now", async () => {
  await using play = await startCasualties();
  const { world, orders } = play.mod;
  world.materialAt = (x, y) => y < (x > 8 && x < 14 ? 2 : 0) ? "Rock" : undefined;
  world.human.x = 20;
  const { position } = await play.during(play.value("move_to_player"));
  assert.deepEqual(position, { x: 18, y: 1.5 });
  assert.deepEqual(orders.map(({ x, y }) => [x, y]), [[10, 3.5], [18, 1.5]]);

  play.mod.reaches = () => false;
  world.human.x = -20;
  await play.during(play.fails("game_refused", "move_to_player"));
});
