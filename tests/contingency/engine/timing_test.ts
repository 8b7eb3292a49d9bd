import assert from "node:assert/strict";
import { HEAL, playing, saying, statusOf } from "../../support/rules.ts";

Deno.test("a rule fires when its condition comes to hold, and again after its cooldown", async () => {
  await using play = await playing({ rules: [HEAL] });
  assert.deepEqual(await play.explain("heal"), {
    ...HEAL,
    by: "agent ai",
    game: "puppet",
    status: "idle",
    why: "the condition is false",
    values: { health: 100, "30% of health": 30 },
    fired: undefined,
    seconds_ago: undefined,
    last_error: undefined,
  });
  await play.set({ health: 29 });
  assert.deepEqual(play.sent[0].parameters, { item: "bandage" });
  await play.pass(20);
  assert.equal(play.sent.length, 1, "one run at a time");
  await play.end();
  await play.pass(4);
  assert.equal((await play.explain("heal")).status, "cooling");
  assert.equal(play.sent.length, 1);
  await play.pass(1);
  assert.equal(play.sent.length, 2);
  assert.match((await play.call("status")).text, /rule_fired .*"heal".* \(2 times\)/);
  assert.equal((await play.value("wait_for", { condition: "health < 50%" })).met, true);
});

Deno.test("a rule whose condition already holds fires at once", async () => {
  await using play = await playing({ rules: [{ ...HEAL, condition: "health < 450" }] });
  assert.deepEqual(play.names(), ["use_item"]);
});

Deno.test("a rule never acts twice on a reading taken before its own action", async () => {
  await using play = await playing({ rules: [{ ...HEAL, cooldown: 0 }] });
  await play.set({ health: 10 });
  await play.set({ health: 9 });
  await play.end();
  await play.clock.tickAsync(3000);
  assert.equal(play.sent.length, 1);
  await play.set({});
  assert.equal(play.sent.length, 2);
});

Deno.test("no rule acts on stale state", async () => {
  await using play = await playing({ rules: [{ ...HEAL, cooldown: 8 }] });
  await play.set({ health: 10 });
  await play.end();
  await play.set({});
  await play.clock.tickAsync(60_000);
  assert.equal(play.sent.length, 1);
  assert.equal(await statusOf(play, "heal"), "stale");
  await play.set({});
  assert.equal(play.sent.length, 2);
});

Deno.test('"for" needs an unbroken stretch, and starts again after any pause', async () => {
  const breaks = [
    (play) => play.set({ health: 100 }),
    (play) => play.set({ body: "human" }),
    (play) => play.clock.tickAsync(7000),
    (play) => (play.game.setFrozen(true), play.game.setFrozen(false)),
    async (play) => (await play.value("stop", { hold_rules: true }), await play.value("resume")),
  ];
  for (const interrupt of breaks) {
    await using play = await playing({ rules: [{ ...HEAL, for: 10 }] });
    await play.set({ health: 10 });
    await play.pass(2);
    assert.match((await play.explain("heal")).why, /must hold 8 s more/);
    await interrupt(play);
    await play.set({ health: 10, body: "companion" });
    await play.pass(9);
    assert.equal(play.sent.length, 0, String(interrupt));
    await play.clock.tickAsync(1000);
    assert.equal(play.sent.length, 1, String(interrupt));
  }
});

Deno.test("a cooldown stands still while the game is frozen", async () => {
  await using play = await playing({ rules: [HEAL] });
  await play.set({ health: 10 });
  await play.end();
  await play.pass(1);
  play.game.setFrozen(true);
  await play.clock.tickAsync(60_000);
  play.game.setFrozen(false);
  await play.pass(3);
  assert.equal(play.sent.length, 1);
  await play.pass(1);
  assert.equal(play.sent.length, 2);
});

Deno.test('"until" keeps a rule firing, but not while it is unknown', async () => {
  await using play = await playing({ rules: [{ ...HEAL, until: "health > 80%", cooldown: 0 }] });
  const firesAt = async (health) => {
    const before = play.sent.length;
    await play.set({ health });
    if (play.sent.length > before) await play.end();
    return play.sent.length > before;
  };
  const fired = [];
  for (const health of [50, 20, 50, undefined, 80, 81, 50]) fired.push(await firesAt(health));
  assert.deepEqual(fired, [false, true, true, false, true, false, false]);
});

Deno.test("a watch is read while a rule needs it, and afresh after the rule's action", async () => {
  const puppet = { state: {}, watches: { fire: { action: "look", every: 1 } } };
  const rules = [saying("alarm", "fire.size > 2", { cooldown: 0 })];
  await using play = await playing({ rules, puppet });
  await play.end("finish", { size: 3 });
  await play.end();
  await play.end("finish", { size: 0 });
  await play.value("set_contingency", { rules: [] });
  await play.pass(5);
  assert.deepEqual(play.names(), ["look", "say", "look"]);
});

Deno.test('"for" does not count a pause, and never ends on an old reading', async () => {
  await using play = await playing({ rules: [{ ...HEAL, for: 4 }] });
  await play.set({ health: 10 });
  await play.clock.tickAsync(4900);
  await play.set({});
  assert.match((await play.explain("heal")).why, /must hold 2.5 s more/);
  await play.pass(2);
  assert.equal(play.sent.length, 0);
  await play.pass(1);
  assert.equal(play.sent.length, 1);
});

Deno.test('"for" does not count the time for which the host was suspended', async () => {
  for (const ms of [4500, 60_000]) {
    await using play = await playing({ rules: [{ ...HEAL, for: 4 }] });
    await play.set({ health: 10 });
    play.clock.jump(ms);
    await play.set({});
    await play.pass(2);
    assert.equal(play.sent.length, 0);
    await play.pass(2);
    assert.equal(play.sent.length, 1);
  }
});

Deno.test("count() sees whatever nearest() sees, as soon as it appears", async () => {
  const rules = ["player", "Zombie"].map((it) => saying(it, `count('${it}') > 0`));
  await using play = await playing({ rules });
  await play.set({ entities: [{ type: "player", distance: 4 }] });
  await play.set({ entities: [{ type: "enemy", name: "mobs:zombie", distance: 4 }] });
  assert.deepEqual(play.sent.map((it) => it.parameters.message), ["player", "Zombie"]);
});

Deno.test("a rule that answers a chat line says which, even while its order waits", async () => {
  const rules = [{ ...HEAL, condition: "chat('heal')" }];
  await using play = await playing({ rules, puppet: { cancels: false } });
  play.call("wait", { seconds: 9 });
  await play.settle();
  await play.emit("chat", { text: "heal" });
  assert.deepEqual(play.names(), ["wait"]);
  await play.end();
  assert.deepEqual(play.events("rule_fired").map(({ data }) => data), [
    { rule: "heal", action: "use_item", event: play.events("chat")[0].seq },
  ]);
});

Deno.test("a rule that fires for another reason does not claim a chat line", async () => {
  await using play = await playing({
    rules: [{ ...HEAL, condition: "chat('heal') or health < 9" }],
  });
  play.game.emit("chat", { text: "hello" });
  await play.set({ health: 1 });
  assert.deepEqual(play.events("rule_fired")[0].data, { rule: "heal", action: "use_item" });
});

Deno.test('"until" ends a standing order even after a pause', async () => {
  const rules = [{ condition: "health < 30", until: "health > 80", action: "follow" }];
  await using play = await playing({ rules });
  await play.set({ health: 10 });
  await play.set({ health: 50 });
  await play.clock.tickAsync(7000);
  await play.set({ health: 90 });
  assert.equal(play.sent[0].order.status, "cancelled");
});
