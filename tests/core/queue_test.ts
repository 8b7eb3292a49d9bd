import assert from "node:assert/strict";
import { ALL_RIGHTS, Caller } from "../../core/access/caller.ts";
import { LIMITS } from "../../lib/limits.ts";
import { bind } from "../../commands/bind.ts";
import { startBridge } from "../support/bridge.ts";
import { addPuppet } from "../support/puppet.ts";
import { fakeClock, until } from "../support/time.ts";

function asRule(core, name, args, options) {
  const caller = new Caller({ kind: "rule", name: "heal", rights: ALL_RIGHTS });
  return core.calls.start(name, args, { caller, ...options }).result;
}

const opened = (puppet, count) => until(() => puppet.game.queue.orders.length === count);

Deno.test("changes run one at a time, first in first out, across connections", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const calls = [1, 2, 3].map((seconds) => bridge.connect().value("wait", { seconds }));
  await opened(puppet, 3);
  for (const seconds of [1, 2, 3]) {
    const order = await puppet.next();
    assert.equal(puppet.sent.length, seconds);
    assert.deepEqual(order.parameters, { seconds });
    order.finish(seconds);
  }
  assert.deepEqual(await Promise.all(calls), [1, 2, 3]);
});

Deno.test("reads and concurrent actions pass a running change, with no notices", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  bridge.call("wait");
  await puppet.next();
  const notices = [];
  for (const [name, args] of [["look", {}], ["say", { message: "hi" }]]) {
    const reply = bridge.call(name, args, { progress: (it) => notices.push(it) });
    (await puppet.next()).finish("seen");
    assert.match((await reply).text, /^seen/);
  }
  assert.deepEqual(notices, []);
});

Deno.test("a change that has to wait says so, and says when it starts", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const [first, second] = [[], []];
  bridge.call("wait", {}, { progress: ({ message }) => first.push(message) });
  const running = await puppet.next();
  const reply = bridge.call("wait", {}, { progress: ({ message }) => second.push(message) });
  await opened(puppet, 2);
  assert.deepEqual(second, ["queued"]);
  running.finish();
  (await puppet.next()).finish();
  await reply;
  assert.deepEqual([first, second], [[], ["queued", "running"]]);
});

Deno.test("cancelling withdraws a waiting order, and asks the mod about a running one", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const [running, waiting] = [new AbortController(), new AbortController()];
  const calls = [running, waiting].map(({ signal }) => bridge.call("wait", {}, { signal }));
  await opened(puppet, 2);
  waiting.abort();
  assert.equal((await calls[1]).error.code, "cancelled");
  assert.equal(puppet.sent[0].order.signal.aborted, false);
  running.abort();
  assert.equal((await calls[0]).error.code, "cancelled");
  assert.equal(puppet.sent.length, 1);
});

Deno.test("a leaver's waiting orders go and its lease ends, but its running one finishes", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const leaver = bridge.connect();
  await leaver.value("lease_game", { seconds: 300 });
  leaver.call("wait", { seconds: 1 });
  leaver.call("wait", { seconds: 2 });
  bridge.call("wait", { seconds: 3 });
  await opened(puppet, 3);
  leaver.connection.close();
  const running = await puppet.next();
  assert.equal(running.order.signal.aborted, false);
  running.finish();
  assert.deepEqual((await puppet.next()).parameters, { seconds: 3 });
});

Deno.test("a lease holds back other agents until it expires, but not reads or the player", async () => {
  using clock = fakeClock();
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const holder = bridge.connect();
  await holder.value("lease_game", { seconds: 10 });
  assert.match(await bridge.fails("forbidden", "lease_game"), /has reserved the game/);
  bridge.call("use_item", { item: "late" });
  await opened(puppet, 1);
  for (
    const [caller, name] of [[holder, "wait"], [bridge, "look"], [
      bridge.connect({ player: true }),
      "wait",
    ]]
  ) {
    const call = caller.value(name);
    (await puppet.next()).finish();
    await call;
  }
  assert.deepEqual(puppet.names(), ["wait", "look", "wait"]);
  await clock.tickAsync(10_000);
  assert.equal((await puppet.next()).name, "use_item");
});

Deno.test("a rule interrupts a walk, which resumes ahead of later orders; the agent is told", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const walk = bridge.call("move_to", { x: 5, y: 0 });
  const first = await puppet.next();
  bridge.connect().call("wait");
  asRule(bridge.core, "use_item", { item: "bandage" });
  (await puppet.next()).finish();
  const resumed = await puppet.next();
  assert.deepEqual(puppet.names(), ["move_to", "use_item", "move_to"]);
  assert.notEqual(resumed.order.id, first.order.id);
  resumed.finish("arrived");
  assert.match((await walk).text, /^arrived[^]*order_interrupted.*rule heal.*"resumes":true/);
});

Deno.test("an interrupted order that is not resumable ends cancelled", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const wait = bridge.fails("cancelled", "wait");
  await puppet.next();
  bridge.connect({ player: true }).call("use_item", { item: "torch" });
  assert.match(await wait, /the player interrupted it with use_item/);
});

Deno.test("where a mod cannot cancel, the newcomer waits first in line and checks again", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, { cancels: false });
  const walk = bridge.value("move_to", { x: 5, y: 0 });
  const running = await puppet.next();
  bridge.call("wait");
  const check = () => assert.fail("no longer hurt");
  const lapsed = assert.rejects(
    asRule(bridge.core, "use_item", { item: "a" }, { check }),
    /no longer/,
  );
  asRule(bridge.core, "use_item", { item: "b" });
  await opened(puppet, 4);
  running.finish("arrived");
  assert.equal(await walk, "arrived");
  await lapsed;
  assert.deepEqual((await puppet.next()).parameters, { item: "b" });
});

Deno.test("following yields, resumes, pauses for the other body, and ends at stop", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const follow = bridge.value("follow");
  (await puppet.next()).order.progress({});
  assert.match(await follow, /standing order/);
  const wait = bridge.value("wait");
  (await puppet.next()).finish();
  await wait;
  assert.equal((await puppet.next()).name, "follow");

  puppet.set({ body: "human" });
  await until(async () => (await bridge.value("status")).games[0].orders[0].status === "paused");
  puppet.set({ body: "companion" });
  await puppet.next();
  assert.match((await bridge.value("stop")).cancelled[0], /^follow/);
  assert.deepEqual(puppet.names(), ["follow", "wait", "follow", "follow"]);
  assert.deepEqual(puppet.game.queue.orders, []);
});

Deno.test("an order meant for the companion never reaches the human", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  bridge.call("wait");
  const running = await puppet.next();
  const walk = bridge.fails("cancelled", "move_to", { x: 1, y: 1 });
  await opened(puppet, 2);
  puppet.set({ body: "human" });
  running.finish();
  assert.match(await walk, /switched/);
  assert.deepEqual(puppet.names(), ["wait"]);
});

Deno.test("stop says what a mod cannot cancel", async () => {
  using clock = fakeClock();
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, { cancels: false });
  bridge.call("move_to", { x: 1, y: 1 });
  bridge.call("wait");
  await opened(puppet, 2);
  const stop = bridge.value("stop");
  await clock.tickAsync(1000);
  const { cancelled, still_running } = await stop;
  assert.match(`${cancelled} / ${still_running}`, /^wait \S+ \/ move_to \S+$/);
});

Deno.test("an order with a lost result is unknown in the journal, and is not sent again", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const walk = bridge.fails("unknown_outcome", "move_to", { x: 1, y: 1 });
  (await puppet.next()).lose();
  assert.match(await walk, /may have run/);
  const { entries: [entry] } = await bridge.value("get_journal");
  assert.deepEqual([entry.action, entry.by, entry.status], ["move_to", "agent ai", "unknown"]);
  assert.equal(puppet.sent.length, 1);
});

Deno.test("a full queue refuses an agent, and still admits the player", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  for (let i = 0; i < LIMITS.orders; i++) bridge.call("wait");
  await opened(puppet, LIMITS.orders);
  assert.match(await bridge.fails("limit", "wait"), /256 orders/);
  bridge.connect({ player: true }).call("use_item", { item: "torch" });
  await until(() => puppet.names().includes("use_item"));
});

Deno.test("a follow that was ordered before the game named a body goes on once it has", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, { state: {} });
  const following = bridge.value("follow");
  const { order } = await puppet.next();
  order.progress({});
  await following;
  puppet.set({ body: "companion" });
  order.progress({ message: "no way there" });
  const [{ status, progress }] = (await bridge.value("status")).games[0].orders;
  assert.deepEqual([status, progress], ["running", "no way there"]);
  assert.ok(!order.signal.aborted);
});

Deno.test("following resumes after a command of many orders, not between them", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const run = async (_, { game }) => [await game.order("wait"), await game.order("use_item")];
  bridge.core.commands.replace("games", [bind({}, "chores", { requires: ["wait"], run })]);
  const following = bridge.value("follow");
  (await puppet.next()).order.progress({});
  await following;
  const chores = bridge.value("chores");
  for (let i = 0; i < 2; i++) (await puppet.next()).finish();
  await chores;
  assert.deepEqual(puppet.names(), ["follow", "wait", "use_item", "follow"]);
});
