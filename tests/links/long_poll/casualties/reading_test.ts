import * as fc from "fast-check";
import assert from "node:assert/strict";
import { startCasualties } from "../../../support/casualties_mod.ts";

Deno.test("state has the shared names, and claims nothing of enemies or terrain", async () => {
  await using play = await startCasualties();
  const { world } = play.mod;
  world.human.health = 600;
  await play.pass(3);
  const state = await play.value("get_game_state");
  const vitals = { max_health: 1500, oxygen: 99, temperature: 36.8, conscious: true };
  assert.deepEqual(state, {
    body: "companion",
    position: { x: 2, y: 1.5 },
    health: 1500,
    ...vitals,
    human: { position: { x: 0, y: 1.5 }, health: 600, ...vitals, distance: 2 },
    dead: false,
    interrupts: [],
  });
});

Deno.test("a prebuilt mod's extra keys are tolerated", async () => {
  await using play = await startCasualties();
  const report = play.mod.world.periodic();
  Object.assign(report.player, { Entities: [], Health: 900 });
  await play.mod.post("state_update", report);
  assert.equal(play.state().health, 900);
});

Deno.test("the mod, which logs each message, is asked little while nothing moves", async () => {
  await using play = await startCasualties();
  const { world, heard } = play.mod;
  async function linesPerSecond() {
    await play.pass(5);
    heard.length = 0;
    await play.pass(30);
    assert.equal(play.core.games.all[0].status, "ready");
    return heard.reduce((sum, { type }) => sum + (type === "query" ? 3 : 1), 0) / 30;
  }
  assert.ok(await linesPerSecond() <= 1.4);
  await play.value("follow");
  assert.ok(await linesPerSecond() <= 4);
  await play.during(play.value("stop"));
  world.ai = undefined;
  assert.equal(await linesPerSecond(), 0);
  world.human = undefined;
  assert.ok(await linesPerSecond() <= 0.4);
});

Deno.test("reading another body or place leaves the state alone", async () => {
  await using play = await startCasualties();
  const { world } = play.mod;
  world.human.oxygen = 40;
  await play.mod.report();
  const human = await play.value("get_game_state", { player: "human" });
  assert.deepEqual([human.body, human.oxygen], ["human", 40]);
  await play.value("query_position", { x: 200, y: -50 });
  const { body, position } = play.state();
  assert.deepEqual([body, position.x], ["companion", 2]);
});

Deno.test("the body's silent switch is announced, and the menus have no state", async () => {
  await using play = await startCasualties();
  const { world } = play.mod;
  world.ai = undefined;
  await play.mod.report();
  assert.deepEqual([play.state().body, play.state().human], ["human", undefined]);
  assert.equal(play.events("body_switched").length, 1);
  await play.fails("failed", "get_game_state", { player: "ai" });
  world.human = undefined;
  await play.pass(4);
  assert.deepEqual(await play.value("get_game_state"), {});
  assert.match(await play.fails("failed", "get_map_info"), /not in a level/);
  const search = { material: "rock", x: 0, y: 0 };
  assert.match(await play.fails("failed", "search_blocks", search), /not in a level/);
});

Deno.test("maps show the terrain in world positions, whatever the map's size", async () => {
  await using play = await startCasualties();
  const { world } = play.mod;
  world.materialAt = (x, y) => y < 0 ? "Rock" : x === 3.5 && y === 0.5 ? "沙" : undefined;
  Object.assign(world.ai, { x: 2.4 });
  Object.assign(world.human, { x: 0.6 });
  for (const offset of [511.5, 127.5]) {
    world.offset = offset;
    assert.deepEqual((await play.value("get_map_info", { range: 2 })).split("\n"), [
      "Seen from the side. A cell is 1 unit; rows start at x=0.5 and end with their y.",
      "..... 3.5",
      "..... 2.5",
      "H.@.. 1.5",
      "...%. 0.5",
      "##### -0.5",
      'Legend: . empty, # "Rock", % "沙", H the player, @ the companion',
    ]);
  }
  assert.match(
    await play.value("query_position", { x: 50, y: -9, range: 1 }),
    /\n### -7\.5\n### -8\.5\n### -9\.5\n/,
  );
});

Deno.test("a search gives the nearest hits, not the mod's leftmost", async () => {
  await using play = await startCasualties();
  const { world } = play.mod;
  const whole = (min, max) => fc.integer({ min, max });
  const cases = fc.record({
    x: whole(-99, 99).map((it) => it / 10),
    hole: whole(0, 30),
    every: whole(1, 40),
    range: whole(0, 40),
    limit: whole(1, 60),
  });
  const property = fc.asyncProperty(cases, async ({ x, hole, every, range, limit }) => {
    world.materialAt = (x, y) =>
      Math.max(Math.abs(x), Math.abs(y)) > hole && (x * 7 + y * 13) % every === 0 && "Sand";
    const found = await play.value("search_blocks", { material: "SAND", x, y: 3, range, limit });
    const all = world.search({ x, y: 3, range, limit: Infinity }).search_result.Matches
      .map((it) => Math.round(Math.hypot(it.WorldX - x, it.WorldY - 3) * 100) / 100);
    assert.equal(found.total, all.length);
    const nearest = all.sort((a, b) => a - b).slice(0, limit);
    assert.deepEqual(found.matches.map(({ distance }) => distance), nearest);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

Deno.test("a search is cut to a range of 200, and an answer over 1 MiB arrives", async () => {
  await using play = await startCasualties();
  const { mod } = play;
  mod.world.materialAt = (x, y) => Math.max(Math.abs(x), Math.abs(y)) > 95 && "Granite";
  let largest = 0;
  mod.losesPost = (message) => void (largest = Math.max(largest, JSON.stringify(message).length));
  const found = await play.value("search_blocks", { material: "", range: 100_000, limit: 1 });
  assert.deepEqual([found.range, found.matches[0].distance], [200, 93.5]);
  assert.equal(mod.world.widestScan, 401 ** 2);
  assert.ok(largest > 2 ** 20);
  await play.fails("bad_arguments", "search_blocks", { material: "", limit: 1001 });
});

Deno.test("each caller gets its own answer, with the clock standing still", async () => {
  await using play = await startCasualties();
  const { mod } = play;
  mod.world.materialAt = (x, y) => y === -0.5 && `Ore${Math.floor(x / 100)}`;
  const searches = [0, 1, 2, 3].map((i) =>
    play.connect().value("search_blocks", { material: "ore", x: i * 100 + 50, y: 0, range: 5 })
  );
  const bodies = ["human", "ai"].map((player) => play.value("get_game_state", { player }));
  mod.report();
  const found = await Promise.all(searches);
  assert.deepEqual(found.map((it) => it.matches[0].material), ["Ore0", "Ore1", "Ore2", "Ore3"]);
  assert.deepEqual((await Promise.all(bodies)).map(({ position }) => position.x), [0, 2]);
});

Deno.test("a lost or late answer is an error, and never goes to the next caller", async () => {
  await using play = await startCasualties();
  const { mod } = play;
  mod.world.materialAt = (x, y) => y === -0.5 && (x < 0 ? "Sand" : "Clay");
  const search = (material) => ({ material, x: 0, y: 0, range: 3 });
  // The first caller's answers are left without their ack, and the second's ack without answers.
  let acks = 0;
  let queries = 0;
  mod.losesPost = ({ type }) => type === "ack" && ++acks === 1;
  mod.losesDelivery = ({ type }) => type === "query" && [3, 4].includes(++queries);
  const read = () => play.fails("timeout", "get_game_state", { player: "ai" });
  const [first, second] = await play.during(Promise.all([read(), read()]));
  assert.match(first, /did not answer in 5 s/);
  assert.match(second, /was lost/);

  const wake = mod.hang();
  await play.during(play.fails("timeout", "search_blocks", search("sand")));
  wake();
  await play.pass(1);
  assert.equal((await play.value("search_blocks", search("clay"))).matches[0].material, "Clay");
});

Deno.test("repeated interrupts are one event a reason, until they have ended", async () => {
  await using play = await startCasualties();
  const { ai } = play.mod.world;
  Object.assign(ai, { health: 0, temperature: 41 });
  await play.pass(6);
  assert.deepEqual(play.events("interrupt"), [
    { reason: "player_dead", priority: 10, body: "companion" },
    { reason: "died", priority: 10, body: "companion" },
    { reason: "health_critical", priority: 9, body: "companion", health: 0, source: "low_hp" },
    { reason: "temperature_high", priority: 8, body: "companion", temp: 41 },
  ]);
  assert.deepEqual([play.state().interrupts.length, play.state().dead], [3, true]);
  assert.match((await play.call("status")).text, /interrupt .*"temperature_high"/);

  Object.assign(ai, { health: 900, temperature: 37 });
  await play.pass(5);
  assert.deepEqual(play.state().interrupts, []);
  ai.temperature = 41;
  await play.pass(1);
  assert.equal(play.events("interrupt").length, 5);
});
