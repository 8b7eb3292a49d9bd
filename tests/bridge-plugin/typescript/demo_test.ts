import { decode } from "fast-png";
import assert from "node:assert/strict";
import { startDemoGame, TICKS_PER_SECOND } from "../../../bridge-plugin/typescript/demo/mod.ts";
import { readState } from "../../../bridge-plugin/typescript/demo/state.ts";
import { World } from "../../../bridge-plugin/typescript/demo/world.ts";
import { startBridge } from "../../support/bridge.ts";
import { until } from "../../support/time.ts";

/** The demo game on a real socket, where time passes only while `play` waits for a call. */
async function startCave() {
  const bridge = startBridge();
  const demo = startDemoGame({ url: bridge.url, ticking: false });
  const game = await bridge.game("demo");
  await bridge.value("create_ai_player");
  async function play(call) {
    let ended = false;
    call.finally(() => ended = true).catch(() => {});
    await until(() => ended || void (game.queue.orders.length && demo.step()));
    return call;
  }
  return {
    ...bridge,
    demo,
    world: demo.world,
    game,
    play,
    async [Symbol.asyncDispose]() {
      await demo.close();
      await bridge[Symbol.asyncDispose]();
    },
  };
}

function run(world, seconds) {
  for (let tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) world.step();
  return world;
}

Deno.test("left alone, the companion dies within ten minutes on every seed", () => {
  for (let seed = 0; seed < 50; seed++) {
    const world = new World(seed);
    const reasons = [];
    world.emit = (_, { reason }) => reasons.push(reason);
    world.createCompanion();
    assert.equal(run(world, 600).companion, undefined);
    assert.deepEqual(reasons, ["health_low", "died"]);
  }
});

Deno.test("every cave can be walked to its end and its gallery, and back", () => {
  for (let seed = 0; seed < 100; seed++) {
    const { ground, paths, human, cave } = new World(seed);
    assert.ok(ground.some(({ x }) => x === 62) && ground.some(({ y }) => y === 15), `seed ${seed}`);
    for (const place of ground.filter((_, i) => i % 7 === 0)) {
      const route = paths.route(place, (it) => it === human);
      assert.ok(route.every((it) => !cave.harm(it) && !cave.isSolid(it.x, it.y)));
    }
  }
});

Deno.test("a seed decides the whole game", () => {
  const after = (seed) => {
    const world = run(new World(seed), 200);
    return [readState(world), world.crawler.position, world.cave.floor];
  };
  assert.deepEqual(after(7), after(7));
  assert.notDeepEqual(after(7), after(8));
});

Deno.test("the crawler bites in the dark, and never in the torchlight", () => {
  const world = new World(1);
  const companion = world.createCompanion();
  run(world, 200);
  assert.equal(companion.health, 100);
  companion.position = world.ground.find(({ x }) => x === 20);
  world.crawler.position = world.ground.find(({ x }) => x === 28);
  assert.ok(run(world, 8).companion.health < 70);
});

Deno.test("the companion walks, fetches, eats and drops", async () => {
  await using cave = await startCave();
  const { position } = await cave.play(
    cave.value("move_to", { x: 11, y: cave.world.cave.floor[11] }),
  );
  assert.deepEqual(cave.game.state.position, position);
  assert.ok(position.x >= 10);
  assert.match(await cave.fails("game_refused", "move_to", { x: 11, y: 0 }), /nearest place/);

  await cave.value("drop_item", { item_id: "bread" });
  assert.equal((await cave.value("get_nearby_items")).items[0].distance, 0);
  await cave.play(cave.value("move_to_player"));
  assert.deepEqual(await cave.play(cave.value("pick_up_item", { item: "bread" })), {
    item: "bread",
  });
  assert.equal((await cave.value("use_item", { item: "bread" })).hunger, 0);
  assert.deepEqual(cave.game.state.inventory[1], { item: "bread", count: 2 });
  assert.match(await cave.fails("game_refused", "use_item", { item: "cake" }), /carries bandage/);
});

Deno.test("hazards hurt a companion that is sent into them", async () => {
  await using cave = await startCave();
  const find = async (material) => (await cave.value("search_blocks", { material })).matches;
  const [spikes] = await find("spikes");
  await cave.play(
    cave.value("move_to", { ...spikes.position, arrival_distance: 0, pathfind: false }),
  );
  await cave.play(cave.value("wait", { seconds: 1 }));
  assert.ok(cave.game.state.health <= 92);

  const { x, y } = (await find("water")).at(-1).position;
  cave.world.companion.position = cave.world.paths.landing(x, y);
  assert.match(await cave.play(cave.fails("game_refused", "wait", { seconds: 60 })), /died/);
  assert.equal(cave.game.state.alive, false);
  assert.equal(cave.game.state.health, undefined);
  assert.equal(cave.game.state.dead, true);
  await cave.value("create_ai_player");
  assert.equal(cave.game.state.dead, false);
});

Deno.test("the demo declares its items and events, and drops an item under either key", async () => {
  await using cave = await startCave();
  for (const condition of ["has('bandge')", "event('chatt')", "interrupt('drowned')"]) {
    await cave.fails("bad_arguments", "set_contingency", {
      rules: [{ condition, action: "jump" }],
    });
  }
  const condition = "has('gem') and (chat() or interrupt('oxygen_low'))";
  await cave.value("set_contingency", { rules: [{ condition, action: "jump" }] });
  for (const parameters of [{ item: "bread" }, { item_id: "bread" }]) {
    await cave.value("send_order", { action: "drop_item", parameters });
  }
  assert.deepEqual(cave.game.state.inventory.at(-1), { item: "bread", count: 1 });
});

Deno.test("the player walks and chats, and the companion follows until /stop", async () => {
  await using cave = await startCave();
  await cave.value("follow");
  for (let i = 0; i < 8; i++) {
    cave.demo.walk("right");
    cave.demo.step();
  }
  await until(() => cave.game.state.human.position.x === 12);
  assert.ok(cave.game.state.human.distance <= 2);

  cave.demo.chat("hello");
  await until(async () => (await cave.call("get_events")).text.includes("hello"));
  await cave.value("say", { message: "hi" });
  assert.deepEqual(cave.demo.chatLines.map(({ text }) => text), ["hello", "hi"]);
  cave.demo.chat("/stop");
  await until(() => cave.game.queue.orders.length === 0);
});

Deno.test("the cave can be seen as a map and as a picture", async () => {
  await using cave = await startCave();
  assert.match(await cave.value("get_map_info"), /H@/);
  const { data } = (await cave.value("screenshot")).image;
  assert.equal(decode(Uint8Array.fromBase64(data)).width, 512);
  assert.ok(data.length < 20_000);
});
