import assert from "node:assert/strict";
import { startCasualties } from "../../../support/casualties_mod.ts";
import { until } from "../../../support/time.ts";

const RETREAT = { condition: "hunger < 30", action: "move_to_safe", parameters: {} };
const IN_GAME = { ...RETREAT, in_game: true };

Deno.test("a rule acts at 30% of 1500, long before the mod's interrupt, and only once", async () => {
  await using play = await startCasualties();
  const { world, orders } = play.mod;
  const rest = { condition: "health < 30%", action: "wait" };
  await play.value("set_contingency", { rules: [{ ...rest, cooldown: 30 }] });
  world.ai.health = 460;
  await play.pass(1);
  assert.deepEqual(orders, []);
  world.ai.health = 440;
  await play.pass(4);
  assert.deepEqual(orders.map(({ action }) => action), ["wait"]);
  assert.deepEqual([play.mod.rules, play.events("interrupt")], [[], []]);
});

Deno.test("rules on items or enemies, which the mod cannot see, are refused", async () => {
  await using play = await startCasualties();
  const rules = [
    { condition: "has('bandage')", action: "jump" },
    { condition: "health < 30%", action: "use_item", parameters: { item: "bandage" } },
    { condition: "count('enemy') == 0", action: "jump" },
    { condition: "chat()", action: "jump" },
  ];
  for (const rule of rules) await play.fails("bad_arguments", "set_contingency", { rules: [rule] });
});

Deno.test("a rule sees the player's vitals, which the mod stops reporting", async () => {
  await using play = await startCasualties();
  const rules = [{ condition: "human.health < 30%", action: "move_to_player" }];
  await play.value("set_contingency", { rules });
  Object.assign(play.mod.world.human, { x: 12, health: 300 });
  await play.pass(7);
  assert.equal(play.mod.world.ai.x, 10);
});

Deno.test("a rule on hunger runs in the mod, spaced as the mod needs", async () => {
  await using play = await startCasualties();
  const { mod } = play;
  assert.match(
    await play.fails("bad_arguments", "set_contingency", { rules: [RETREAT] }),
    /in_game/,
  );
  await play.value("set_contingency", { rules: [{ ...IN_GAME, condition: " hunger<30" }] });
  mod.world.ai.hunger = 10;
  await play.pass(1);
  assert.deepEqual(mod.fired.at(-1), RETREAT);
});

Deno.test("a rule that the mod would ignore or misread is refused, and the old ones stay", async () => {
  await using play = await startCasualties();
  await play.value("set_contingency", { rules: [IN_GAME] });
  const conditions = [
    "hunger < 30%",
    "hunger != 30",
    "hunger < 0.5",
    "hunger < -5",
    "hunger < 0",
    "hunger < 30 and thirst < 30",
    "30 > hunger",
    "health < 30",
    "nonsense",
  ];
  const faults = [
    ...conditions.map((condition) => ({ condition })),
    { action: "jump", parameters: {} },
    { parameters: { x: 5 } },
    { action: "use_item", parameters: { item: "bread" } },
  ];
  for (const fault of faults) {
    for (const name of ["set_contingency", "update_contingency"]) {
      await play.fails("bad_arguments", name, { rules: [{ ...IN_GAME, ...fault }] });
    }
  }
  await play.pass(1);
  assert.deepEqual(play.mod.rules, [RETREAT]);
});

Deno.test("the mod's rules are sent again after a loss or a restart", async () => {
  await using play = await startCasualties();
  const first = play.mod;
  first.losesDelivery = () => true;
  await play.value("set_contingency", { rules: [IN_GAME] });
  await play.pass(0.5);
  assert.deepEqual(first.rules, []);
  first.losesDelivery = () => false;
  await play.pass(2);
  assert.deepEqual(first.rules, [RETREAT]);

  first[Symbol.dispose]();
  await until(() => play.core.games.all.length === 0);
  const second = play.launch();
  await play.pass(1);
  assert.deepEqual(second.rules, [RETREAT]);
});

Deno.test("the mod has no rules during a hold, or while they would act on the player", async () => {
  await using play = await startCasualties();
  const rulesAfter = async (name, args) => {
    await play.value(name, args);
    await play.pass(0.5);
    return play.mod.rules;
  };
  assert.deepEqual(await rulesAfter("set_contingency", { rules: [IN_GAME] }), [RETREAT]);
  assert.deepEqual(await rulesAfter("user_interact", { message: "mine" }), []);
  assert.deepEqual(await rulesAfter("resume"), [RETREAT]);
  assert.deepEqual(await rulesAfter("destroy_ai_player"), []);
});

Deno.test("no rule in the mod outlives the server that set it", async () => {
  await using play = await startCasualties({ before: (mod) => mod.rules = [RETREAT] });
  assert.deepEqual(play.mod.rules, []);
  await play.value("set_contingency", { rules: [IN_GAME] });
  await play.pass(0.5);
  assert.deepEqual(play.mod.rules, [RETREAT]);
  const closing = play.host.close();
  await until(() => play.mod.rules.length === 0);
  await closing;
});
