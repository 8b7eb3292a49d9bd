import assert from "node:assert/strict";
import { HEAL, playing } from "../support/rules.ts";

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
