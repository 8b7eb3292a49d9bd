import assert from "node:assert/strict";
import { startMind } from "../support/mind.ts";
import { run } from "../support/model.ts";
import { until } from "../support/time.ts";

const goal = (status, text) => ["goal", { status, text }];

async function startWalking(...more) {
  const rig = await startMind();
  rig.model.reply(
    "Off I go.",
    ...more,
    run("move_to", { x: 99, y: 2 }),
    run("use_item", { item: "flag" }),
  );
  rig.game.chat("plant a flag");
  await rig.model.next();
  await rig.game.hear();
  return Object.assign(rig, { walk: await rig.game.next() });
}

Deno.test("a question, a look or a note leaves the work running", async () => {
  await using rig = await startWalking();
  const { model, game, walk } = rig;
  walk.order.progress({ fraction: 0.4, message: "over the hill" });
  model.reply(
    "",
    run("get_game_state"),
    run("remember", { text: "Sam is impatient" }),
    run("mispelt"),
  );
  model.reply("Nearly half way.");
  game.chat("how is it going?");
  assert.match((await model.next()).prompt, /Running: move_to .*over the hill.*, then use_item/);
  assert.equal(await game.hear(), "Nearly half way.");
  assert.equal(walk.order.signal.aborted, false);
  assert.equal((await rig.status()).job.name, "move_to");
});

Deno.test("new work replaces the old, whose later steps never run", async () => {
  await using rig = await startWalking();
  const { model, game, walk } = rig;
  model.reply("Coming!", run("use_item", { item: "sword" }));
  game.chat("help me!");
  const help = await game.next();
  assert.ok(walk.order.signal.aborted);
  help.finish();
  await until(() => model.requests.length === 3);
  await rig.settled();
  assert.match(model.requests[2].prompt, /move_to .* broken off/);
  assert.deepEqual(game.sent.map(({ parameters }) => parameters.item), [undefined, "sword"]);
});

Deno.test('"stop that" breaks off before the model has answered', async () => {
  await using rig = await startWalking(goal("open", "Plant a flag"));
  const answer = rig.model.replyLater();
  rig.game.chat("Stop that, help me");
  assert.ok(rig.walk.order.signal.aborted);
  assert.match(
    (await rig.model.next()).prompt,
    /Paused goal[^]*broken off, since the player said stop/,
  );
  answer("What is it?");
  await rig.game.hear();
});

Deno.test("the stop tool ends following, and needs no second call", async () => {
  await using rig = await startMind();
  const { model, game } = rig;
  model.reply("", ["follow", { say: "Right behind you." }]);
  game.chat("follow me");
  assert.equal(await game.hear(), "Right behind you.");
  const { order } = await game.next();
  order.progress({});
  model.reply("Staying.", ["stop"]);
  game.chat("wait here");
  await until(() => order.signal.aborted);
  await rig.settled();
  assert.match(model.requests[1].prompt, /Between jobs you follow/);
  assert.equal(model.requests.length, 2);
});

Deno.test("the mind hears when following fails later on", async () => {
  await using rig = await startMind();
  rig.model.reply("Coming.", run("follow"));
  rig.game.chat("follow me");
  await rig.model.next();
  const following = await rig.game.next();
  following.order.progress({});
  await rig.settled();
  following.refuse("the owner has left");
  assert.match((await rig.model.next()).prompt, /NEW Event: .*the owner has left/);
});

Deno.test("the player's Stop aborts the turn, and the mind cannot lift it", async () => {
  await using rig = await startWalking(goal("open", "Plant a flag"));
  const { model, game, player, core } = rig;
  const answer = model.replyLater();
  game.chat("and then dance");
  await model.next();
  await player.value("stop");
  await until(async () => (await rig.status()).activity === "stopped");
  answer("Dancing!", run("wait", { seconds: 1 }));

  const forbidden = [
    run("resume"),
    run("mind.save", { ...rig.settings, calls_per_hour: 999 }),
    run("ask_mind", { message: "again" }),
    run("wait", { seconds: 1 }),
  ];
  for (const call of forbidden) model.reply("", call);
  model.reply("I am stopped.");
  game.chat("go on");
  assert.equal(await game.hear(), "I am stopped.");
  assert.match(
    model.requests.at(-1).prompt,
    /pressed Stop[^]*mind.save .*forbidden[^]*ask_mind .*forbidden[^]*\[stopped\]/,
  );
  assert.ok(core.holds.stopped());

  const calls = model.requests.length;
  await player.value("resume");
  await rig.settled();
  assert.deepEqual([model.requests.length, game.names()], [calls, ["move_to"]]);
});

Deno.test("work that the player cancels is not taken up again", async () => {
  await using rig = await startWalking(goal("open", "Plant a flag"));
  await rig.player.value("cancel_orders");
  await rig.settled();
  assert.equal(rig.model.requests.length, 1);
});

Deno.test("a goal outlives the host, is carried to its end, and enters the history", async () => {
  await using rig = await startWalking(goal("open", "Plant a flag at 99"));
  const { model } = rig;
  model.reply("Where was I.");
  model.reply("", run("use_item", { item: "flag" }));
  model.reply("It stands!", goal("done", "The flag is at 99"));
  await rig.restart();
  assert.match(
    (await model.next()).prompt,
    /Your goal: "Plant a flag at 99"[^]*"plant a flag"[^]*NEW .*cut short.*move_to/,
  );
  assert.match((await model.next()).prompt, /NEW .*goal is open and nothing is running/);
  (await rig.game.next()).finish();
  await until(async () => !(await rig.status()).goal);
  assert.match(
    await rig.player.value("recall"),
    /Finished "Plant a flag at 99": "The flag is at 99"/,
  );
  await rig.restart();
  await rig.settled();
  assert.equal(model.requests.length, 4);
});

Deno.test("a goal that the model has paused costs no call until the player speaks", async () => {
  await using rig = await startMind();
  rig.model.reply("Tell me when you have moved.", goal("paused", "Finish the wall"));
  rig.game.chat("build a wall");
  await rig.model.next();
  await rig.settled();
  assert.equal(rig.model.requests.length, 1);
  rig.game.chat("I have moved");
  assert.match((await rig.model.next()).prompt, /Paused goal.*"Finish the wall"/);
});

Deno.test("a line that the last host had not answered is answered by the next", async () => {
  await using rig = await startMind();
  const never = rig.model.replyLater();
  rig.model.reply("Yes.");
  rig.game.chat("are you there?");
  await rig.model.next();
  await rig.restart();
  assert.equal(await rig.game.hear(), "Yes.");
  never("");
  assert.equal((await rig.status()).today.calls, 2);
});

Deno.test("a step that keeps failing is not sent a third time, and the goal is given up", async () => {
  await using rig = await startWalking(goal("open", "Plant a flag"));
  const { model, game, walk } = rig;
  model.otherwise = model.answer("", run("move_to", { x: 99, y: 2 }));
  walk.refuse("a cliff is in the way");
  assert.match((await model.next()).prompt, /cliff is in the way.* Not run: use_item/);
  (await game.next()).refuse("a cliff is in the way");
  assert.match((await model.next()).prompt, /failed like this 2 times/);
  assert.match(await game.hear(), /getting nowhere.*cliff is in the way/);
  await rig.settled();
  assert.deepEqual([game.sent.length, model.requests.length, (await rig.status()).goal], [
    2,
    4,
    undefined,
  ]);
});

Deno.test("a model that only ever looks is stopped", async () => {
  await using rig = await startMind();
  rig.model.otherwise = rig.model.answer("", run("get_game_state"));
  rig.game.chat("hello");
  assert.match(await rig.game.hear(), /getting nowhere/);
  assert.equal(rig.model.requests.length, 8);
});

Deno.test("a long step that failed is shown whole, so that it can be run again", async () => {
  await using rig = await startMind();
  const item = "plan ".repeat(100);
  rig.model.reply("", run("use_item", { item }));
  rig.game.chat("hello");
  await rig.model.next();
  (await rig.game.next()).refuse("too few planks");
  assert.match((await rig.model.next()).prompt, new RegExp(`"${item}"} -> .*too few planks`));
});

Deno.test("wrong arguments come back with the command's usage", async () => {
  await using rig = await startMind();
  rig.model.reply("", run("mark_place", { title: "home" }));
  rig.game.chat("hello");
  await rig.model.next();
  assert.match(
    (await rig.model.next()).prompt,
    /bad_arguments.*Usage: mark_place\(name,at\?:companion\|player\)/,
  );
});

Deno.test("work that is asked for in a paused game begins when it runs again", async () => {
  await using rig = await startMind();
  rig.game.game.setFrozen(true);
  rig.model.reply("As soon as you unpause.", run("wait", { seconds: 1 }));
  await rig.player.value("send_message", { to: "*", content: "wait a second" });
  await until(async () => /unpaused/.test((await rig.status()).job?.note));
  rig.game.game.setFrozen(false);
  assert.equal((await rig.game.next()).name, "wait");
});

Deno.test("the mind sets rules, runs scripts and saves them", async () => {
  await using rig = await startMind();
  const { model, game } = rig;
  const heal = {
    name: "heal",
    condition: "health < 30",
    action: "use_item",
    parameters: { item: "apple" },
  };
  model.reply(
    "Noted.",
    run("update_contingency", { rules: [heal] }),
    run("run_script", { code: "return (await game.state()).health" }),
    run("save_command", { name: "pulse", description: "Reads health." }),
  );
  game.chat("eat when you are hurt");
  await model.next();
  const { prompt, instructions } = await model.next();
  assert.match(prompt, /run_script .* done: {value=100/);
  assert.match(prompt, /^Your rules: heal \(health < 30: use_item\)/m);
  assert.match(instructions, /^pulse\(\)/m);
  game.set({ health: 10 });
  assert.equal((await game.next()).parameters.item, "apple");
});

Deno.test("a role and fog of war bind the mind", async () => {
  const agents = {
    mind: {
      token: "m".repeat(16),
      role: "faction_player",
      state: ["health"],
      commands: ["say", "wait", "get_game_state"],
    },
    ai: { token: "a".repeat(16), role: "god" },
  };
  await using rig = await startMind({ config: { agents } });
  const { model, game, player } = rig;
  await player.value("remember", { text: "The treasure is under the oak" });
  game.game.emit("sighting", { treasure: "oak" });
  model.reply("", run("move_to", { x: 1, y: 1 }));
  game.chat("hello");
  const { prompt, instructions } = await model.next();
  assert.match(prompt, /health=100/);
  assert.doesNotMatch(prompt, /oak|position/);
  assert.match(instructions, /^wait/m);
  assert.doesNotMatch(instructions, /^(move_to|run_script)/m);
  assert.match((await model.next()).prompt, /forbidden/);
  assert.deepEqual(game.sent, []);
});
