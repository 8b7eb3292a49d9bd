import assert from "node:assert/strict";
import { addPuppet } from "../../support/puppet.ts";
import { HEAL, playing, saying, STATE, statusOf, walking } from "../../support/rules.ts";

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
    () => play.value("stop", { hold_rules: true }),
    () => play.value("resume"),
    () => mod.set({ body: "human" }),
    () => (mod.game.leave("restart"), mod = connect()),
  ];
  for (const move of moves) await move(), await play.settle();
  assert.deepEqual(handed, [0, 2, 0, 2, 0, 2]);
  assert.equal(await statusOf(play, "heal"), "in_game");
  assert.deepEqual(play.core.games.journal.after(0), []);
});

Deno.test("a once rule that stops everything is spent", async () => {
  await using play = await playing({ rules: [{ condition: "true", action: "stop", once: true }] });
  await play.value("resume");
  await play.pass(10);
  assert.equal(await statusOf(play, "stop"), "spent");
});
