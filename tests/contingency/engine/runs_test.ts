import assert from "node:assert/strict";
import { HEAL, playing, saying, statusOf, walking } from "../../support/rules.ts";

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
