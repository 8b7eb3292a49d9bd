import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { addPuppet } from "../support/puppet.ts";
import { HEAL, playing } from "../support/rules.ts";

async function timesOut(play, args) {
  const waiting = play.value("wait_for", args);
  await play.clock.tickAsync(30_000);
  const { met, ...rest } = await waiting;
  assert.equal(met, false);
  return JSON.parse(JSON.stringify(rest));
}

Deno.test("a condition is met by any fresh reading, however brief", async () => {
  await using play = await playing();
  const waiting = play.value("wait_for", { condition: "health < 30%" });
  await play.settle();
  play.game.setState({ ...play.game.state, health: 5 });
  await play.set({ health: 90 });
  assert.deepEqual(await waiting, { met: true, values: { health: 5, "30% of health": 30 } });
  await play.clock.tickAsync(6000);
  assert.deepEqual(await timesOut(play, { condition: "health > 1" }), {
    values: { health: 90 },
    stale: true,
  });
});

Deno.test("a wait that cannot end well fails at once", async () => {
  await using play = await playing();
  await play.fails("bad_arguments", "wait_for", {});
  await play.fails("bad_arguments", "wait_for", { order: "o0" });
  assert.match(
    await play.fails("bad_arguments", "wait_for", { condition: "helth < 1" }),
    /"health"/,
  );
  const cancel = new AbortController();
  const cancelled = play.call("wait_for", { event: "chat" }, { signal: cancel.signal });
  const left = play.fails("no_game", "wait_for", { condition: "health < 1" });
  await play.settle();
  cancel.abort();
  play.game.leave("it crashed");
  await left;
  assert.equal((await cancelled).error.code, "cancelled");
});

Deno.test("an event since the last reply counts, but only for one wait", async () => {
  await using play = await playing();
  await play.emit("chat", { text: "told already" });
  await play.call("status");
  for (const text of ["one", "two"]) await play.emit("chat", { text });
  await play.emit("boom");
  assert.equal((await play.value("wait_for", { event: "boom" })).met, true);
  assert.equal((await play.value("wait_for", { condition: "chat('two')" })).data.text, "two");
  assert.equal((await play.value("wait_for", { event: "chat" })).data.text, "one");
  assert.deepEqual(await timesOut(play, { event: "chat" }), {});
  assert.deepEqual(await timesOut(play, { event: "caht" }), { hint: 'Did you mean "chat"?' });
});

Deno.test("game_connected can be awaited with no game, and whoever wins the race", async () => {
  await using bridge = startBridge();
  const waiting = bridge.value("wait_for", { event: "game_connected" });
  await bridge.value("status");
  addPuppet(bridge.core);
  assert.equal((await waiting).game, "puppet");
  const late = bridge.connect();
  assert.equal((await late.value("wait_for", { event: "game_connected" })).game, "puppet");
  assert.equal((await late.value("wait_for", { event: "game_connected", timeout: 0 })).met, false);
});

Deno.test("a call that outlasts its reply gives its real result or error", async () => {
  await using play = await playing();
  async function detached() {
    const reply = play.call("move_to", { x: 1, y: 1 });
    await play.pass(45);
    return (await reply).text.match(/"order": "(.+?)"/)[1];
  }
  let order = await detached();
  assert.deepEqual(await timesOut(play, { order }), { status: "running", order });
  await play.end("finish", { arrived: true });
  assert.deepEqual(await play.value("wait_for", { order }), {
    met: true,
    result: { arrived: true },
  });
  order = await detached();
  await play.end("refuse", "no path");
  assert.match(await play.fails("game_refused", "wait_for", { order }), /no path/);
});

Deno.test("an order is awaited through an interruption, or found in the journal", async () => {
  await using play = await playing({ rules: [HEAL] });
  play.call("move_to", { x: 1, y: 1 });
  await play.settle();
  const waiting = play.value("wait_for", { order: play.sent[0].order.id });
  await play.set({ health: 1 });
  await play.end("refuse", "none left");
  await play.end("finish", "arrived");
  assert.deepEqual(await waiting, {
    met: true,
    status: "done",
    error: undefined,
    result: "arrived",
  });
  const { status, error } = await play.value("wait_for", { order: play.sent[1].order.id });
  assert.deepEqual([status, error], ["failed", 'The game refused use_item: "none left"']);
});

Deno.test("a watch is read only while a wait needs it", async () => {
  await using play = await playing({
    puppet: { state: {}, watches: { tick: { action: "look" } } },
  });
  const waiting = play.value("wait_for", { condition: "tick > 1" });
  await play.settle();
  await play.end("finish", 1);
  await play.clock.tickAsync(1000);
  await play.end("finish", 2);
  assert.equal((await waiting).met, true);
  await play.clock.tickAsync(5000);
  assert.equal(play.sent.length, 2);
});
