// Our own mod, compiled, in the stand-in game.
import assert from "node:assert/strict";
import casualties from "../../games/casualties/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { cave, caverns, HALL, SWITCHBACK } from "../support/casualties_caves.ts";
import { buildGame, startGame } from "../support/casualties_game.ts";
import { modTest, NAME } from "../support/casualties_scenario.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { startMcp, tagalong } from "../support/process.ts";
import { until } from "../support/time.ts";

await buildGame();

Deno.test("Casualties mod: through MCP it crosses caves, picks up a bandage and is healed by a rule", async () => {
  using home = scratchHome();
  const port = freePort();
  await using mcp = await startMcp({ home, port });
  await using stand = startGame(port);
  await until(async () => (await mcp.text("status")).includes(NAME));
  for (let seed = 1; seed <= 5; seed++) {
    const { map, start, end } = cave(seed);
    await stand.ask("level", map, start.x, start.y);
    await mcp.text("create_ai_player");
    await mcp.text("move_to", end);
    await until(async () => Math.abs((await stand.ask("look")).companion.x - end.x) < 1.6);
    const { companion, player } = await stand.ask("look");
    assert.ok(Math.abs(companion.feet - end.y) < 0.3, `cave ${seed}`);
    assert.deepEqual([companion.falls, player.x], [0, start.x]);
  }
  const { companion } = await stand.ask("look");
  await stand.ask("drop", "bandage", companion.x - 3, companion.feet + 0.5);
  await mcp.text("wait", { seconds: 0.1 });
  assert.match(await mcp.text("pick_up_item", { item: "bandage" }), /"slot":5/);
  const rule = { condition: "health < 30%", action: "use_item", parameters: { item: "bandage" } };
  await mcp.text("set_contingency", { rules: [rule] });
  await stand.ask("set", "limbs", "skinHealth", 29.6);
  const health = async () => (await mcp.json("get_game_state", { paths: ["health"] })).health;
  await until(async () => await health() < 450);
  await until(async () => await health() >= 450);
  assert.deepEqual((await stand.ask("look")).disturbances, []);
  assert.match((await tagalong(["doctor"], { home, port })).stdout, /casualties-unknown/);
});

for (const build of [[1.2, 3.6, 9, 19, 36], [2.4, 4.9, 16, 30, 80]]) {
  modTest(`a body of another build crosses caves too: ${build}`, async ({ ask, value, look }) => {
    await value("destroy_ai_player");
    await ask("build", ...build);
    for (const seed of [11, 12]) {
      const { map, start, end } = cave(seed);
      await ask("level", map, start.x, start.y);
      await value("create_ai_player");
      await value("move_to", end);
      assert.equal((await look()).companion.falls, 0);
    }
  });
}

modTest("in wild caverns, it either arrives or never sets off", async ({ ask, call, look }) => {
  let arrivals = 0;
  for (let seed = 1; seed <= 24; seed++) {
    const { map, floors } = caverns(seed);
    const start = floors[seed % floors.length];
    const away = ({ x, y }) => Math.abs(Math.abs(x - start.x) - 25) + 2 * Math.abs(y - start.y);
    const [end] = floors.toSorted((a, b) => away(a) - away(b));
    await ask("level", map, start.x, start.y);
    const { error } = await call("move_to", end, { whole: true });
    const { x, falls } = (await look()).companion;
    if (error) assert.deepEqual([x, /no way there/.test(error.message)], [start.x, true]);
    else assert.ok(Math.abs(x - end.x) <= 1.6 && ++arrivals);
    assert.equal(falls, 0);
  }
  assert.ok(arrivals >= 10);
});

modTest("it goes the long way round, and stays put if there is no way", async (t) => {
  assert.match(await t.fails("game_refused", "move_to", { x: 0, y: 32 }), /no way there/);
  assert.equal((await t.look()).companion.x, 2);
  await t.ask("level", SWITCHBACK, -30, 0);
  await t.value("move_to", { x: -30, y: 14, arrival_distance: 0 });
  const { x, feet } = (await t.look()).companion;
  assert.ok(Math.abs(x + 30) < 0.9 && Math.abs(feet - 12) < 0.3, `${x}, ${feet}`);
  await t.value("move_to_player");
  assert.ok((await t.state()).human.distance < 3);
  await t.value("move_to", { x: -10, y: 2, pathfind: false });
  assert.match(
    await t.fails("game_refused", "move_to", { x: -60, y: 2, pathfind: false }),
    /in the way/,
  );
});

modTest("the key stops a walk within two frames, and the other key resumes", async (t) => {
  const walk = t.call("move_to", { x: 55, y: 2 });
  await startWalking(t);
  await t.ask("press", "F10");
  await t.ask("frames", 2);
  const { push, speed } = (await t.look()).companion;
  assert.deepEqual([push, speed], [0, 0]);
  await t.ask("pause", false);
  assert.ok((await walk).error);
  assert.ok((await t.call("jump")).error);
  await t.ask("press", "F9");
  await until(async () => !(await t.call("jump")).error);
}, { settings: "[Keys]\nStop = F10\n" });

modTest("Stop from outside halts a walk within two frames of reaching the game", async (t) => {
  const walk = t.call("move_to", { x: 55, y: 2 });
  await startWalking(t);
  const stop = t.connect({ player: true }).call("stop");
  const [, seq] = await until(() => t.traffic.toMod.match(/"cancel".*"seq":(\d+)/));
  await until(() => t.traffic.fromMod.includes(`&ack=${seq}&`));
  await t.ask("frames", 2);
  const { push, speed } = (await t.look()).companion;
  assert.deepEqual([push, speed], [0, 0]);
  await t.ask("pause", false);
  await Promise.all([walk, stop]);
});

/** Leaves the game paused, with the companion at speed. */
async function startWalking({ ask, look }) {
  await ask("pause", true);
  await until(async () => await ask("frames", 1) ?? (await look()).companion.speed > 8);
}

modTest("an order takes one round trip", async ({ value, traffic }) => {
  traffic.toMod = "";
  for (const x of [10, -10, 4]) await value("move_to", { x, y: 2 });
  assert.deepEqual(traffic.toMod.match(/"type":"\w+"/g), Array(3).fill('"type":"order"'));
});

modTest("with no companion, nothing moves the player", async ({ value, fails, look, state }) => {
  await value("destroy_ai_player");
  assert.equal((await state()).body, "human");
  for (
    const [name, args] of Object.entries({
      move_to: { x: 9, y: 2 },
      follow: {},
      jump: {},
      sleep: {},
      use_item: { item: "steak" },
      pick_up_item: {},
      drop_item: { slot: 0 },
      say: { message: "hi" },
    })
  ) assert.match(await fails("game_refused", name, args), /no companion/);
  assert.equal((await look()).player.x, 0);
});

modTest("it walks through the player, even after a fall", async ({ ask, value, look }) => {
  await value("move_to", { x: -8, y: 2 });
  await ask("knockDown", 1);
  await value("move_to", { x: 8, y: 2 });
  assert.equal((await look()).player.x, 0);
});

modTest("it follows, also into the next level, where a walk would end", async (t) => {
  await t.value("follow");
  const near = (x) => until(async () => Math.abs((await t.look()).companion.x - x) < 3.6);
  await t.ask("place", "player", 30, 0);
  await near(30);
  await t.ask("place", "player", -50, 0);
  await until(async () => (await t.look()).companion.x < 25);
  await t.ask("level", SWITCHBACK, -30, 12);
  await t.ask("place", "player", -10, 12);
  await near(-10);
  await t.value("stop");
  const walk = t.fails("game_refused", "move_to", { x: -38, y: 14 });
  await until(async () => (await t.look()).companion.push < 0);
  await t.ask("level", HALL, 0, 0);
  assert.match(await walk, /A new level cut the order short/);
  await t.value("jump", { x: 1 });
  assert.ok((await t.look()).companion.x > 5);
});

modTest("in the menus the state says so, and a new run gets a new companion", async (t) => {
  await t.ask("menu");
  assert.deepEqual(await t.state(), { body: "human", phase: "no level is being played" });
  assert.match(await t.fails("game_refused", "create_ai_player"), /menu/);
  assert.ok((await t.events()).some(({ type }) => type === "companion_lost"));
  await t.ask("level", HALL, 58, 0);
  assert.equal((await t.value("create_ai_player")).position.x, 58, "not inside the wall");
});

modTest("state has the body, the enemies, the items and the player", async (t) => {
  await t.ask("set", "companion", "hunger", 20);
  await t.ask("set", "companion", "thirst", 140);
  await t.ask("set", "HandF", "bleedAmount", 30);
  await t.ask("set", "Head", "skinHealth", 60);
  await t.ask("give", "player", "stick", 0);
  await t.ask("drop", "steak", 5, 2.4);
  for (const [name, x] of [["crystal", 12], ["crate", 4], ["spider", 7], ["guard", 40]]) {
    await t.ask("spawn", name, x, 2.4);
  }
  const state = await t.state();
  assert.deepEqual(
    [state.body, state.health, state.max_health, state.hunger, state.thirst, state.bleeding],
    ["companion", 1460, 1500, 80, 0, 30],
  );
  assert.deepEqual(Object.keys(state.limbs), ["Head", "HandF"]);
  assert.deepEqual([state.limbs.Head.skin, state.needs_bandage, state.dead], [60, true, false]);
  assert.deepEqual(
    state.entities.map((it) => [it.type, it.name ?? it.item, it.distance]),
    [["enemy", "spider", 5], ["enemy", "crystal", 10], ["item", "steak", 3]],
  );
  assert.deepEqual([state.human.distance, state.human.inventory[0].item], [2, "stick"]);
  assert.equal((await t.value("get_game_state", { player: "human" })).health, 1500);
  assert.deepEqual((await t.value("get_nearby_items")).items.map((it) => it.item), ["steak"]);
  assert.match(await t.value("get_map_info", { range: 6 }), /H\.@\.\.i\.E\. 2\.5\n[^]*"Sand"/);
  const { matches, total } = await t.value("search_blocks", { material: "sAnd", limit: 1 });
  assert.deepEqual([matches[0].position.y, matches[0].distance, total], [-2.5, 4.9, 128]);
  assert.match(
    await t.value("get_map_info", { range: 2, x: 500 }),
    /^#{5} [^]*# "outside the level"/m,
  );
  assert.equal((await t.value("search_blocks", { material: "outside" })).total, 0);
  assert.match(t.traffic.fromMod, /"items":\["bandage",/);
});

modTest("a death is an interrupt, once, and the dead are replaced", async (t) => {
  await t.ask("give", "companion", "stick", 3);
  await t.ask("set", "companion", "brainHealth", 0);
  const { dead, interrupts } = await t.state();
  assert.deepEqual([dead, interrupts], [true, ["died"]]);
  const sent = (await t.events()).filter(({ type }) => type === "interrupt");
  assert.deepEqual(sent.map(({ data }) => data.reason), ["died"]);
  assert.match(await t.fails("game_refused", "jump"), /dead/);
  await t.value("create_ai_player");
  assert.equal((await t.value("pick_up_item")).item, "stick");
});

modTest("it fetches, carries and drops items, and checks that the game did", async (t) => {
  await t.ask("drop", "minibarrel", 19, 0.5);
  await t.ask("drop", "stick", 2, 30.5);
  await t.state();
  assert.deepEqual(await t.value("pick_up_item", { item: "minibarrel" }), {
    item: "minibarrel",
    slot: 1,
  });
  assert.match(await t.fails("game_refused", "pick_up_item", { search_range: 50 }), /reach/);
  await t.value("drop_item", { item_id: "minibarrel" });
  assert.match(await t.fails("game_refused", "pick_up_item", { slot: 4 }), /need a hand/);
  await t.ask("give", "companion", "steak", 0);
  assert.match(await t.fails("game_refused", "pick_up_item", { slot: 0 }), /holds steak/);
  await t.value("pick_up_item", { slot: 0, force: true });
  assert.deepEqual(await t.carried(), ["minibarrel"]);
  assert.match(await t.fails("game_refused", "drop_item", { slot: 9 }), /0 to 5/);
});

modTest("it uses items, and never reports a use that did nothing", async (t) => {
  const items = ["pistol", "whistle", "syringe", "cursedidol", "stick", "bandage"];
  for (const [slot, item] of items.entries()) await t.ask("give", "companion", item, slot);
  const reasons = [
    /recoil/,
    /neither it nor the body/,
    /No limb/,
    /a bug/,
    /cannot use/,
    /No limb/,
  ];
  for (const [slot, item] of items.entries()) {
    assert.match(await t.fails("game_refused", "use_item", { item }), reasons[slot]);
  }
  await t.ask("set", "FootB", "bleedAmount", 30);
  assert.match(await t.fails("game_refused", "use_item", { item: "syringe" }), /minigame/);
  assert.equal((await t.value("use_item", { item: "bandage" })).limb, "FootB");
  assert.equal((await t.state()).needs_bandage, false);
  await t.ask("give", "player", "bandage", 0);
  await t.value("heal_ai", { limb: "head", item_id: "bandage" });
  assert.equal((await t.state()).human.inventory[0].left, 0.67);
  assert.match(
    await t.fails("game_refused", "heal_ai", { limb: "Tail", item_id: "bandage" }),
    /UpTorso/,
  );
});

Deno.test("Casualties mod: the player's own minigames still open after the companion's bandage", async () => {
  await using bridge = startBridge();
  await using stand = startGame(bridge.port);
  await bridge.game(NAME);
  await stand.ask("level", HALL, 0, 0);
  await bridge.value("create_ai_player");
  await stand.ask("give", "companion", "bandage", 0);
  await bridge.value("heal_ai", { limb: "Head", item_id: "bandage" });
  await stand.ask("openMinigame");
  assert.deepEqual((await stand.ask("look")).disturbances, ["minigame"]);
});

modTest("it takes the nearest item that it can reach", async (t) => {
  // In the sealed room, and just under the floor.
  for (const [x, y] of [[2, 30.5], [6, -1.5], [-50, 0.5]]) await t.ask("drop", "stick", x, y);
  await t.state();
  await t.value("pick_up_item", { item: "stick", search_range: 60 });
  assert.ok((await t.look()).companion.x < -35);
  assert.match(await t.fails("game_refused", "pick_up_item", { search_range: 99 }), /cannot reach/);
});

modTest("what a meal or a sleep would drop is kept, or else named", async (t) => {
  const slots = async () => (await t.state()).inventory.map(({ item, slot }) => `${slot} ${item}`);
  for (const [slot, item] of ["minibarrel", "whistle", "stick", "steak"].entries()) {
    await t.ask("give", "companion", item, slot);
  }
  assert.deepEqual((await t.value("use_item", { item: "steak" })).dropped, []);
  assert.deepEqual(await slots(), ["0 minibarrel", "1 whistle", "3 steak", "5 stick"]);
  await t.ask("give", "companion", "pistol", 2);
  await t.ask("set", "companion", "energy", 10);
  assert.deepEqual(await t.value("sleep"), { dropped: ["minibarrel", "pistol"] });
  assert.deepEqual(await slots(), ["3 steak", "4 whistle", "5 stick"]);
});

modTest("it speaks in plain text, sleeps when tired, and wakes for an order", async (t) => {
  assert.deepEqual(await t.value("say", { message: "<b>Hi" }), { said: "‹b›Hi" });
  assert.match(await t.fails("game_refused", "sleep"), /not tired/);
  await t.ask("set", "companion", "energy", 10);
  await t.value("sleep");
  assert.equal(t.game.state.sleeping, true);
  assert.match(await t.fails("game_refused", "say", { message: "Hi" }), /cannot speak/);
  await t.value("move_to", { x: 8, y: 2 });
});

modTest("a sleep that is stopped while it lies down does not go on", async (t) => {
  await t.ask("set", "companion", "energy", 10);
  await t.ask("give", "companion", "stick", 0);
  await t.ask("pause", true);
  const sleep = t.call("sleep");
  await until(async () => await t.ask("frames", 1) ?? !(await t.look()).companion.holds);
  await t.ask("press", "F8");
  await t.ask("frames", 500);
  await t.ask("pause", false);
  assert.ok((await sleep).error);
  assert.equal((await t.value("get_game_state", { player: "ai" })).sleeping, false);
});

modTest("the starter pack flees, heals, drinks and eats", async ({ ask, game }) => {
  for (const [i, item] of ["bandage", "steak", "waterbottle"].entries()) {
    await ask("give", "companion", item, 3 + i);
  }
  await ask("spawn", "spider", 5, 1);
  await ask("set", "CrusF", "bleedAmount", 20);
  for (const need of ["hunger", "thirst"]) await ask("set", "companion", need, 30);
  await until(() => {
    const { position, hunger, thirst, needs_bandage } = game.state;
    return position.x < -9 && hunger === 40 && thirst === 40 && !needs_bandage;
  });
}, { files: { "rules/starter.jsonc": await casualties.starterRules() } });
