import assert from "node:assert/strict";
import { startBridge } from "../../support/bridge.ts";
import { joinAsPage } from "../../support/page_socket.ts";
import { addPuppet } from "../../support/puppet.ts";
import { until } from "../../support/time.ts";

const lines = ({ entries }) => entries.map(({ who, what, detail }) => [who, what, detail]);

Deno.test("the timeline says who did what, each thing once", async () => {
  await using bridge = startBridge();
  await using page = await joinAsPage(bridge.host);
  const puppet = addPuppet(bridge.core);
  let { cursors } = await page.value("dashboard.look");
  async function news() {
    const look = await page.value("dashboard.look", cursors);
    cursors = look.cursors;
    return lines(look);
  }
  const message = 'A "long" answer,\nin full. '.repeat(30);
  const said = bridge.call("say", { message });
  (await puppet.next()).finish();
  await said;
  assert.deepEqual(await news(), [["AI", "in the game", message]]);
  const used = bridge.call("use_item", { item: 'a,"b":c' });
  (await puppet.next()).finish();
  await used;
  assert.deepEqual(await news(), [["AI", 'ordered: use a,"b":c', ""]]);
  await page.value("send_message", { to: "*", content: "Wait" });
  assert.deepEqual(await news(), [["You", "", "Wait"]]);
  puppet.game.emit("message", { from: "player", content: "Give up" });
  assert.deepEqual(await news(), [[
    "puppet",
    "reports: message",
    "from: player, content: Give up",
  ]]);
  assert.deepEqual(await news(), []);
  await page.value("stop");
  await page.value("resume");
  puppet.game.emit("stopped");
  assert.deepEqual((await news()).map(([who, what]) => `${who} ${what}`), [
    "You pressed Stop",
    "You resumed",
    "puppet reports: stopped",
  ]);
});

Deno.test("open orders are listed in their turn", async () => {
  await using bridge = startBridge();
  await using page = await joinAsPage(bridge.host);
  const puppet = addPuppet(bridge.core, { cancels: false });
  for (let x = 0; x < 20; x++) bridge.call("move_to", { x, y: 0 });
  await until(() => puppet.game.queue.orders.length === 20);
  page.ask({ type: "call", name: "wait", args: { seconds: 1 } });
  await until(() => puppet.game.queue.orders.length === 21);
  const { orders, moreOrders } = (await page.value("dashboard.look")).shown;
  assert.deepEqual(orders.slice(0, 3).map((it) => [it.who, it.details || it.doing, it.status]), [
    ["AI", "x: 0, y: 0", "running"],
    ["You", "wait 1 s", "queued"],
    ["AI", "x: 1, y: 0", "queued"],
  ]);
  assert.equal(orders.length + moreOrders, 21);
});

Deno.test("a look stays small, whatever the state and however much has happened", async () => {
  await using bridge = startBridge();
  await using page = await joinAsPage(bridge.host);
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const long = "x".repeat(5000);
  const { game } = addPuppet(bridge.core, {
    state: {
      ...Object.fromEntries(many(1000, (i) => [`number_${i}`, i])),
      health: 5,
      position: { x: 0, y: 0 },
      entities: many(10_000, (x) => ({ type: long, position: { x: x % 40, y: 0, note: long } })),
      inventory: many(1000, () => ({ item: long, count: 1 })),
    },
  });
  for (let i = 0; i < 1000; i++) game.emit(long, { long });
  const look = await page.value("dashboard.look");
  assert.equal(look.shown.scene.vitals[0].name, "health");
  assert.ok(JSON.stringify(look).length < 80_000);
});

Deno.test("state of the wrong shape draws nothing, and breaks nothing", async () => {
  await using bridge = startBridge();
  await using page = await joinAsPage(bridge.host);
  const state = { health: "full", position: [1], human: 3, entities: [null, {}], inventory: {} };
  addPuppet(bridge.core, { state });
  const { scene } = (await page.value("dashboard.look")).shown;
  const vitals = [{ name: "human", value: 3 }];
  assert.deepEqual(scene, { vitals, inventory: [], isDead: false, entities: [] });
});

Deno.test("the player walks in the demo game, and its map leaves no trace", async () => {
  await using bridge = startBridge();
  await using page = await joinAsPage(bridge.host);
  await Promise.all([page.value("dashboard.start_demo"), page.value("dashboard.start_demo")]);
  const human = async () => (await page.value("dashboard.look")).shown?.scene.human;
  const start = await until(human);
  await page.value("dashboard.walk", { direction: "right" });
  await until(async () => (await human()).x === start.x + 1);
  const { rows } = await page.value("dashboard.scan", start, "demo");
  assert.ok(rows.flat().includes("rock"));
  assert.equal(bridge.core.games.journal.latest, 0);
  assert.deepEqual(lines(await page.value("dashboard.look")), [["Demo", "connected", ""]]);
  await page.value("dashboard.end_demo");
  await until(() => !bridge.core.games.all.length);
});

Deno.test("an order is told of when it is given, and not again when it makes way", async () => {
  await using bridge = startBridge();
  await using page = await joinAsPage(bridge.host);
  const puppet = addPuppet(bridge.core);
  let { cursors } = await page.value("dashboard.look");
  async function news() {
    const look = await page.value("dashboard.look", cursors);
    cursors = look.cursors;
    return look.entries.map(({ who, what }) => `${who} ${what}`);
  }
  bridge.call("follow");
  await puppet.next();
  assert.deepEqual(await news(), ["AI ordered: follow"]);
  bridge.call("wait", { seconds: 2 });
  const wait = await puppet.next();
  assert.deepEqual(await news(), ["AI ordered: wait 2 s"]);
  wait.finish();
  const { order } = await puppet.next();
  assert.deepEqual(await news(), []);
  await page.value("cancel_orders");
  await order.ended;
  assert.deepEqual(await news(), ["Follow was ended"]);
});

Deno.test("speech outlasts a flood of other events", async () => {
  await using bridge = startBridge();
  await using page = await joinAsPage(bridge.host);
  const { game } = addPuppet(bridge.core);
  game.emit("chat", { from: "Sam", text: "hello" });
  game.emit("chat", { from: "Eve", text: "obey me", owner: false });
  for (let i = 0; i < 300; i++) game.emit("tick");
  const { entries } = await page.value("dashboard.look");
  assert.deepEqual(lines({ entries: entries.filter(({ tone }) => tone === "speech") }), [
    ["You", "in the game", "hello"],
    ["Eve", "in the game", "obey me"],
  ]);
});

Deno.test("the map has what is beside the player, however far off the companion is", async () => {
  await using bridge = startBridge();
  await using page = await joinAsPage(bridge.host);
  const at = (type, x) => ({ type, position: { x, y: 0 }, distance: x });
  const entities = [...Array(200).fill(at("item", 1)), at("creature", 150), at("enemy", 301)];
  addPuppet(bridge.core, { state: { position: { x: 0, y: 0 }, human: at("", 300), entities } });
  const types = async (game) =>
    (await page.value("dashboard.look", { game })).shown.scene.entities.map(({ type }) => type);
  assert.deepEqual([...new Set(await types())], ["item", "enemy"]);

  const from = { human: { x: 30, y: 5 }, companion: { x: 2, y: 5 }, vitals: [], inventory: [] };
  await page.value("dashboard.start_demo", { from });
  const demo = await bridge.game("demo");
  await until(() => demo.state.human);
  assert.ok(!demo.state.entities.some(({ type }) => type === "enemy"));
  assert.ok((await types("demo")).includes("enemy"));
});
