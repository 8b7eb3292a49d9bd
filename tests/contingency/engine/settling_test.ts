import assert from "node:assert/strict";
import { bind } from "../../../commands/bind.ts";
import { TagalongError } from "../../../lib/errors.ts";
import { HEAL, playing, walking } from "../../support/rules.ts";

Deno.test("a rule that sets itself off cannot take over the bridge", async () => {
  const rule = { condition: "true or event('rule_fired')", action: "status", cooldown: 0 };
  await using play = await playing({ rules: [rule] });
  await play.pass(1);
  assert.equal(play.events("rule_fired").length, 11);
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

Deno.test("a rule whose command is always cancelled does not spin", async () => {
  await using play = await playing();
  let runs = 0;
  function run() {
    assert.ok(++runs < 100);
    throw new TagalongError("cancelled", "never mind");
  }
  play.core.commands.replace("test", [bind({}, "give_up", { description: "", run })]);
  await play.value("set_contingency", { rules: [{ condition: "true", action: "give_up" }] });
  await play.clock.tickAsync(1000);
  assert.equal(runs, 11);
});
