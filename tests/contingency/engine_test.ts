import assert from "node:assert/strict";
import { toCommand } from "../../core/command.ts";
import { TagalongError } from "../../core/errors.ts";
import { addPuppet } from "../support/puppet.ts";
import { HEAL, playing, STATE } from "../support/rules.ts";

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

const saying = (name, condition, more) => ({
  name,
  condition,
  action: "say",
  parameters: { message: name },
  ...more,
});
const walking = (name, condition, x, more) => ({
  name,
  condition,
  action: "move_to",
  parameters: { x, y: 0 },
  ...more,
});
const statusOf = async (play, name) => (await play.explain(name)).status;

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
    async (play) => (await play.value("stop"), await play.value("resume")),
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

Deno.test("a rule's standing order is placed once, outlasts an interruption, and ends by until", async () => {
  const rule = { condition: "human.distance > 9", until: "chat('stay')", action: "follow" };
  await using play = await playing({ rules: [rule] });
  await play.set({ human: { distance: 10 } });
  await play.set({ human: { distance: 2 } });
  await play.pass(20);
  const used = play.value("use_item", { item: "rope" });
  await play.settle();
  await play.end();
  await used;
  assert.deepEqual(play.names(), ["follow", "use_item", "follow"]);
  await play.emit("chat", { text: "stay" });
  assert.deepEqual(play.game.queue.orders, []);
});

Deno.test("steps run in order with fresh values, even once the condition has gone", async () => {
  const steps = [
    { action: "move_to", parameters: "{{nearest('item').position}}" },
    { action: "say", parameters: { message: "At {{position.x}}" } },
  ];
  await using play = await playing({ rules: [{ condition: "count('item') > 0", steps }] });
  await play.set({ entities: [{ type: "item", distance: 4 }] });
  assert.equal((await play.explain("move_to")).why, "a value in its parameters is unknown");
  await play.set({ entities: [{ type: "item", distance: 4, position: { x: 4, y: 0 } }] });
  await play.set({ entities: [], position: { x: 4, y: 0 } });
  await play.end();
  assert.deepEqual(play.sent.map((it) => it.parameters), [{ x: 4, y: 0 }, { message: "At 4" }]);
});

Deno.test("an event fires a rule once, and its words stay text", async () => {
  const parameters = { message: "You said {{chat().text}}" };
  await using play = await playing({ rules: [saying("echo", "chat('hi')", { parameters })] });
  await play.emit("chat", { text: "ho" });
  await play.emit("chat", { text: "hi {{health}}" });
  await play.end();
  await play.pass(20);
  assert.deepEqual(play.sent.map((it) => it.parameters), [{ message: "You said hi {{health}}" }]);
});

Deno.test("a rule that sets itself off cannot take over the bridge", async () => {
  const rule = { condition: "true or event('rule_fired')", action: "status", cooldown: 0 };
  await using play = await playing({ rules: [rule] });
  await play.pass(1);
  assert.equal(play.events("rule_fired").length, 11);
});

Deno.test("a rule interrupts an agent's walk, which then finishes, and the agent is told", async () => {
  await using play = await playing({ rules: [HEAL] });
  const walk = play.call("move_to", { x: 50, y: 0 });
  await play.settle();
  await play.set({ health: 10 });
  await play.set({ health: 60 });
  await play.end();
  await play.end("finish", "arrived");
  assert.deepEqual(play.names(), ["move_to", "use_item", "move_to"]);
  assert.match((await walk).text, /^arrived[^]*rule heal interrupted it[^]*rule_fired/);
});

Deno.test("a rule that had to wait checks again, and loses neither its once nor any time", async () => {
  await using play = await playing({
    rules: [{ ...HEAL, once: true }],
    puppet: { cancels: false },
  });
  play.call("move_to", { x: 50, y: 0 });
  await play.settle();
  await play.set({ health: 10 });
  assert.equal(await statusOf(play, "heal"), "waiting");
  await play.set({ health: 60 });
  await play.end();
  assert.deepEqual(play.names(), ["move_to"]);
  await play.set({ health: 10 });
  await play.end();
  await play.pass(20);
  assert.deepEqual(play.names(), ["move_to", "use_item"]);
  assert.equal(await statusOf(play, "heal"), "spent");
});

Deno.test("earlier rules outrank later ones, and the player's outrank an agent's", async () => {
  const files = { "rules/mine.jsonc": { rules: [walking("mine", "health < 10", 1)] } };
  const rules = [walking("first", "health < 50", 2), walking("second", "health < 90", 3)];
  await using play = await playing({ files, rules });
  for (const health of [80, 40, 5]) await play.set({ health });
  await play.end();
  await play.end();
  assert.deepEqual(play.sent.map(({ parameters }) => parameters.x), [3, 2, 1, 2, 3]);
});

Deno.test("a failing rule backs off, says why, and lets a lower one run", async () => {
  const rules = [{ ...HEAL, cooldown: 0 }, walking("flee", "health < 30", 9)];
  await using play = await playing({ rules });
  await play.set({ health: 10 });
  await play.end("refuse", "no bandage");
  assert.deepEqual(play.names(), ["use_item", "move_to"]);
  const { status, last_error } = await play.explain("heal");
  assert.deepEqual([status, last_error], [
    "backing_off",
    'The game refused use_item: "no bandage"',
  ]);
  assert.equal(play.events("rule_failed").length, 1);
  await play.value("update_contingency", { remove: ["flee"] });
  const gaps = [];
  for (let gap = 1; gaps.length < 7; gap++) {
    const before = play.sent.length;
    await play.pass(1);
    if (play.sent.length === before) continue;
    await play.end("refuse", "no bandage");
    gaps.push(gap);
    gap = 0;
  }
  assert.deepEqual(gaps, [2, 4, 8, 16, 32, 60, 60]);
});

Deno.test("two rules that undo each other are damped and reported", async () => {
  for (const [west, east] of [["position.x > 5", "position.x <= 5"], ["true", "health > 0"]]) {
    const rules = [
      walking("west", west, 0, { cooldown: 1 }),
      walking("east", east, 9, { cooldown: 1 }),
    ];
    await using play = await playing({ rules });
    for (let second = 0; second < 120; second++) {
      const [order] = play.game.queue.orders;
      await play.pass(1);
      if (order?.status !== "running") continue;
      await play.set({ position: order.parameters });
      play.sent.find((it) => it.order === order).finish();
      await play.settle();
    }
    assert.deepEqual(
      play.events("rule_damped").map(({ data }) => data).slice(0, 3),
      [15, 30, 60].map((seconds) => ({ rule: "east", fights: "west", seconds })),
    );
    assert.match((await play.explain("east")).why, /it and "west" keep undoing each other/);
  }
});

Deno.test("rules that merely take turns are left alone", async () => {
  const rules = [
    { ...HEAL, cooldown: 0 },
    walking("back", "human.distance > 5", 0, { cooldown: 0 }),
  ];
  await using play = await playing({ rules });
  for (let round = 0; round < 10; round++) {
    await play.set({ health: 10, human: { distance: 1 } });
    await play.end();
    await play.set({ health: 90, human: { distance: 9 } });
    await play.end();
  }
  assert.equal(play.sent.length, 20);
});

Deno.test("a crowd of rules cannot fill the queue, nor keep out one that outranks them", async () => {
  const crowd = Array.from({ length: 1000 }, (_, x) => walking(`r${x}`, "health > 0", x));
  await using play = await playing({ rules: [HEAL, ...crowd] });
  assert.equal(play.game.queue.orders.length, 16);
  await play.set({ health: 10 });
  assert.equal(play.names().at(-1), "use_item");
});

Deno.test("a rule for the companion never drives the human", async () => {
  const steps = [{ action: "wait" }, { action: "use_item", parameters: { item: "rope" } }];
  const rules = [
    { name: "chore", condition: "health < 30", steps },
    saying("human", "true", { body: "human" }),
    saying("any", "health < 5", { body: "any" }),
  ];
  await using play = await playing({ rules, puppet: { cancels: false } });
  await play.set({ health: 10 });
  await play.set({ body: "human", health: 1 });
  play.sent[0].finish();
  await play.pass(20);
  assert.deepEqual(play.sent.map((it) => it.parameters.message), [undefined, "human", "any"]);
  assert.equal(await statusOf(play, "chore"), "paused");

  await play.value("set_contingency", { rules: [HEAL] });
  assert.equal((await play.explain("heal")).body, "any");
});

Deno.test("stop cancels a run and holds every rule until resume", async () => {
  const files = { "rules/mine.jsonc": { rules: [walking("mine", "health < 50", 1)] } };
  await using play = await playing({ files, rules: [HEAL] });
  const player = play.connect({ player: true });
  await play.set({ health: 10 });
  assert.equal((await player.value("stop")).cancelled.length, 2);
  await play.fails("forbidden", "resume");
  assert.match((await play.value("set_contingency", { rules: [HEAL] })).note, /held/);
  await play.pass(20);
  assert.deepEqual(play.names(), ["move_to"]);
  assert.equal(await statusOf(play, "mine"), "held");
  await player.value("resume");
  await play.settle();
  assert.deepEqual(play.names(), ["move_to", "move_to"]);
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

Deno.test("in-game rules go to the mod's runner, and never run in both places", async () => {
  await using play = await playing({ puppet: { name: "other" } });
  play.game.leave("done");
  const handed = [];
  const inGameRules = {
    names: ["thirst"],
    check: ({ condition }) => assert.match(condition, /^\w+ < \d+$/, "the runner cannot read it"),
    replace: (rules) => handed.push(rules.length),
  };
  const link = { kind: "mod", send: assert.fail, inGameRules };
  const connect = () => addPuppet(play.core, { link, state: { ...STATE, health: 1 } });
  let mod = connect();
  const drink = { condition: "thirst < 5", action: "use_item", parameters: { item: "water" } };
  const refusal = (rule) => play.fails("bad_arguments", "set_contingency", { rules: [rule] });
  assert.match(await refusal(drink), /only the mod's own runner can see "thirst".*in_game/);
  assert.match(
    await refusal({ condition: "health < 5", action: "move_to_safe" }),
    /"in_game": true/,
  );
  assert.match(await refusal({ ...HEAL, in_game: true }), /the runner cannot read it/);
  assert.match(await refusal({ ...drink, in_game: true, cooldown: 3 }), /cooldown: .* no such/);

  const rules = [drink, { ...HEAL, condition: "health < 5" }].map((it) => ({
    ...it,
    in_game: true,
  }));
  const moves = [
    () => play.value("set_contingency", { rules }),
    () => play.value("stop"),
    () => play.value("resume"),
    () => mod.set({ body: "human" }),
    () => (mod.game.leave("restart"), mod = connect()),
  ];
  for (const move of moves) await move(), await play.settle();
  assert.deepEqual(handed, [0, 2, 0, 2, 0, 2]);
  assert.equal(await statusOf(play, "heal"), "in_game");
  assert.deepEqual(play.core.games.journal.after(0), []);
});

Deno.test("a rule whose command is always cancelled does not spin", async () => {
  await using play = await playing();
  let runs = 0;
  function run() {
    assert.ok(++runs < 100);
    throw new TagalongError("cancelled", "never mind");
  }
  play.core.commands.replace("test", [toCommand("give_up", { description: "", run })]);
  await play.value("set_contingency", { rules: [{ condition: "true", action: "give_up" }] });
  await play.clock.tickAsync(1000);
  assert.equal(runs, 11);
});

Deno.test("a once rule that stops everything is spent", async () => {
  await using play = await playing({ rules: [{ condition: "true", action: "stop", once: true }] });
  await play.value("resume");
  await play.pass(10);
  assert.equal(await statusOf(play, "stop"), "spent");
});
