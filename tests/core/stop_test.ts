import assert from "node:assert/strict";
import { bind } from "../../commands/bind.ts";
import { startBridge } from "../support/bridge.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { startMcp, tagalong } from "../support/process.ts";
import { addPuppet } from "../support/puppet.ts";
import { RawMod } from "../support/raw_mod.ts";
import { HEAL, playing, saying } from "../support/rules.ts";
import { fakeClock, until } from "../support/time.ts";

Deno.test("after the player's Stop an AI can look and speak, and change nothing until Resume", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const player = bridge.connect({ player: true });
  const walk = bridge.call("move_to", { x: 1, y: 1 });
  await puppet.next();
  await player.value("stop");
  assert.match((await walk).text, /^\[cancelled\][^]*- stopped .*pressed Stop/);

  await bridge.fails("stopped", "move_to", { x: 1, y: 1 });
  await bridge.fails("stopped", "follow");
  await bridge.fails("stopped", "send_order", { action: "wait" });
  for (const caller of [bridge, player]) {
    await caller.fails("stopped", "run_script", { code: 'await game.order("wait")' });
  }
  await bridge.fails("forbidden", "resume");
  for (const [name, args] of [["say", { message: "ok" }], ["look"]]) {
    const call = bridge.value(name, args);
    (await puppet.next()).finish();
    await call;
  }

  const resumed = bridge.value("wait_for", { event: "resumed" });
  await player.value("resume");
  assert.equal((await resumed).met, true);
  bridge.call("wait");
  await puppet.next();
  assert.deepEqual(puppet.names(), ["move_to", "say", "look", "wait"]);
});

Deno.test("ending a follow, by an AI's stop or by the player, holds no rule", async () => {
  for (const [claim, ending] of [[{}, "stop"], [{ player: true }, "cancel_orders"]]) {
    await using play = await playing({ files: { "rules/mine.jsonc": { rules: [HEAL] } } });
    await play.value("set_contingency", { rules: [saying("ouch", "health < 10")] });
    const caller = play.connect(claim);
    caller.call("follow");
    await play.settle();
    assert.match((await caller.value(ending)).cancelled[0], /^follow/);
    await play.set({ health: 5 });
    assert.deepEqual(play.names(), ["follow", "use_item", "say"]);
  }
});

Deno.test("an AI can hold its own rules, and no one else's", async () => {
  await using play = await playing({ files: { "rules/mine.jsonc": { rules: [HEAL] } } });
  await play.value("set_contingency", { rules: [saying("ouch", "health < 10")] });
  await play.value("user_interact", { message: "my turn" });
  await play.set({ health: 5 });
  assert.deepEqual(play.names(), ["use_item"]);
  await play.value("resume");
  await play.settle();
  assert.deepEqual(play.names(), ["use_item", "say"]);
});

Deno.test("a mod's stop and resume reach its own game alone, and outlast the host", async () => {
  await using first = startBridge();
  const [farm, mine] = [
    await RawMod.connect(first.url, { name: "farm" }),
    await RawMod.connect(first.url, { name: "mine" }),
  ];
  const stoppedIn = async (bridge) =>
    (await bridge.value("status")).games.filter((it) => it.stopped_by_player).map((it) => it.name);
  await farm.send("player_command", { command: "stop" });
  assert.deepEqual(await stoppedIn(first), ["farm"]);
  await first.connect({ player: true }).value("stop");
  await mine.send("player_command", { command: "resume" });
  assert.deepEqual(await stoppedIn(first), ["farm"]);

  await first.host.close();
  await using second = startBridge({ home: first.home });
  for (const name of ["mine", "farm"]) await RawMod.connect(second.url, { name });
  assert.deepEqual(await stoppedIn(second), ["farm"]);
});

Deno.test("a Stop that could not be saved is saved once it can be", async () => {
  using clock = fakeClock();
  await using bridge = startBridge();
  const path = `${bridge.home.path}/state/holds.json`;
  Deno.mkdirSync(`${path}/in the way`, { recursive: true });
  assert.ok((await bridge.connect({ player: true }).value("stop")).not_saved_yet);
  Deno.removeSync(path, { recursive: true });
  await clock.tickAsync(2000);
  assert.equal(JSON.parse(Deno.readTextFileSync(path)).stopped, true);
  assert.equal((await bridge.value("status")).problems, undefined);
});

Deno.test("tagalong stop ends what a killed AI client left running", async () => {
  using home = scratchHome();
  const place = { home, port: freePort() };
  await using ai = await startMcp(place);
  const mod = await RawMod.connect(`http://127.0.0.1:${place.port}`);
  const following = ai.text("follow", {});
  const { type: _, ...order } = await mod.take();
  await mod.send("progress", { id: order.id });
  await following;
  Deno.kill(ai.pid, "SIGKILL");

  const stop = tagalong(["stop"], place);
  await until(() => mod.greet({ running: [order] }).catch(() => {}));
  assert.deepEqual(await mod.take(), { type: "cancel", id: order.id });
  await mod.send("order_result", { id: order.id, success: false, cancelled: true });
  const { code, stdout, stderr } = await stop;
  assert.deepEqual([code, stderr], [0, ""]);
  assert.deepEqual(JSON.parse(stdout).cancelled, [`follow (${order.id})`]);

  const byAgent = await tagalong(["call", "stop"], place);
  assert.equal(JSON.parse(byAgent.stdout).changes, undefined, "an agent's stop promises less");
});

Deno.test("looking, with no host running, fires no rule and spends none", async () => {
  const rules = [saying("hello", "health > 0", { once: true })];
  using home = scratchHome({ "rules/mine.jsonc": { rules } });
  const place = { home, port: freePort(), env: { HOME: home.path } };
  const url = `http://127.0.0.1:${place.port}`;
  for (
    const args of [["doctor"], ["call", "get_game_state", "--read-only"], [
      "call",
      "get_game_state",
    ]]
  ) {
    const looked = tagalong(args, place);
    const mod = await until(() => RawMod.connect(url).catch(() => {}));
    assert.deepEqual(await mod.poll().catch(() => []), []);
    assert.match((await looked).stdout, /raw|health/);
  }
  await using _host = startBridge(place);
  assert.equal((await (await RawMod.connect(url)).take()).action, "say");
});

Deno.test("an AI's stop stays in its game, and another client is told that its follow ended", async () => {
  await using play = await playing();
  const elsewhere = addPuppet(play.core, { name: "other" });
  const [away, beside] = [play.connect(), play.connect()];
  for (const [client, name] of [[play, "puppet"], [beside, "puppet"], [away, "other"]]) {
    await client.value("use_game", { name });
  }
  for (const client of [play, away]) client.call("follow");
  await play.pass(1);
  assert.equal((await beside.value("stop")).cancelled.length, 1);
  assert.equal(elsewhere.sent[0].order.status, "running");
  assert.match((await play.call("status")).text, /order_ended .*follow was cancelled/);
});

Deno.test("a follow answers to its first id after interruptions", async () => {
  await using play = await playing();
  play.call("follow");
  await play.pass(1);
  const { id } = play.sent[0].order;
  for (let i = 0; i < 2; i++) {
    play.call("wait");
    await play.settle();
    await play.end();
  }
  const waiting = play.value("wait_for", { order: id, timeout: 1 });
  await play.pass(1);
  assert.deepEqual(await waiting, { met: false, status: "running" });
  assert.equal((await play.value("cancel_orders", { id })).cancelled.length, 1);
  await play.fails("bad_arguments", "cancel_orders", { id: "o0" });
});

Deno.test("a Resume that a second Stop has overtaken ends no wait", async () => {
  await using play = await playing();
  const player = play.connect({ player: true });
  for (const command of ["stop", "resume", "stop"]) await player.value(command);
  const waiting = play.value("wait_for", { event: "resumed", timeout: 1 });
  await play.pass(1);
  assert.equal((await waiting).met, false);
  assert.equal((await play.value("stop")).rules, "still held");
});

Deno.test("a spent rule stays spent when only its spaces change", async () => {
  await using play = await playing({ rules: [saying("hi", "health > 50", { once: true })] });
  await play.end();
  await play.value("set_contingency", { rules: [saying("hi", "health>50", { once: true })] });
  await play.pass(2);
  assert.equal(play.sent.length, 1);
});

Deno.test("an AI's stop ends what it sent to another game, and names a call between orders", async () => {
  await using play = await playing();
  const elsewhere = addPuppet(play.core, { name: "other" });
  await play.value("use_game", { name: "puppet" });
  play.call("run_command", { name: "follow", game: "other" });
  await play.pass(1);
  await play.value("stop");
  assert.equal(elsewhere.sent[0].order.status, "cancelled");

  const run = (_, { waitFor }) => waitFor("health < 50");
  play.core.commands.replace("games", [bind({}, "lurk", { run })]);
  play.call("lurk");
  await play.settle();
  assert.match((await play.value("stop")).cancelled.join(), /^lurk \(c/);
});
