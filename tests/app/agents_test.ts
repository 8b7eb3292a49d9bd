import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { scratchHome } from "../support/home.ts";
import { addPuppet } from "../support/puppet.ts";
import { fakeClock, until } from "../support/time.ts";

const agent = (name, role, rest) => ({
  [name]: { token: `${name}-0123456789abcdef`, role, ...rest },
});
const AGENTS = {
  ...agent("north", "faction_player"),
  ...agent("south", "faction_player"),
  ...agent("bard", "narrator"),
  ...agent("judge", "god"),
  ...agent("walker", "faction_player", { commands: ["move_to", "send_order"], games: ["puppet"] }),
};

const start = (settings) =>
  startBridge({ files: { "config.jsonc": { agents: AGENTS, ...settings } }, agent: "north" });

Deno.test("a faulty agents section refuses to start, and names the fault", () => {
  const faults = [
    [{ agents: {} }, /at least one/],
    [{ agnets: AGENTS }, /Did you mean "agents"/],
    [{ agents: null }, /agents/],
    [{ agents: { a: { token: "0123456789abcdef" } } }, /agents.a.role/],
    [{ agents: agent("a", "king") }, /faction_player/],
    [{ agents: agent("a", "god", { token: "short" }) }, /16 or more/],
    [{ agents: agent("a", "god", { states: ["health"] }) }, /Did you mean "state"/],
    [{ agents: agent("a", "god", { state: null }) }, /agents.a.state/],
    [{ agents: { ...agent("a", "god"), b: agent("a", "observer").a } }, /another agent has/],
    [{ agents: AGENTS, turns: { order: ["nort"] } }, /Did you mean "north"/],
  ];
  for (const [config, message] of faults) {
    using home = scratchHome({ "config.jsonc": config });
    assert.throws(() => startBridge({ home, agent: "a" }), { code: "bad_file", message });
  }
});

Deno.test("with agents configured, no one connects without choosing one", async () => {
  await using bridge = start();
  assert.throws(() => bridge.connect({}), /--agent NAME/);
  assert.throws(() => bridge.connect({ token: "0123456789abcdef" }), /--agent NAME/);
  assert.throws(() => bridge.connect({ agent: "constructor" }), /No agent is named/);
  assert.equal(
    (await bridge.connect({ token: AGENTS.bard.token }).value("whoami")).role,
    "narrator",
  );
});

Deno.test("roles, command lists and --read-only hold on every route to an order", async () => {
  await using bridge = start();
  const puppet = addPuppet(bridge.core);
  const callers = [{ agent: "bard" }, { agent: "judge", readOnly: true }, { agent: "walker" }];
  for (const caller of callers.map(bridge.connect)) {
    await caller.fails("forbidden", "wait");
    await caller.fails("forbidden", "send_order", { action: "wait" });
    await caller.fails("forbidden", "run_command", { name: "wait" });
    await caller.fails("forbidden", "run_script", { code: 'await game.order("wait")' });
    await caller.fails("forbidden", "set_contingency", { rules: [] });
    await caller.fails("forbidden", "stop");
    assert.ok(!(await caller.connection.tools()).some(({ name }) => name === "wait"));
  }
  assert.deepEqual(puppet.sent, []);
  addPuppet(bridge.core, { name: "secret" });
  const walker = bridge.connect({ agent: "walker" });
  assert.deepEqual((await walker.value("status")).games.map(({ name }) => name), ["puppet"]);
  await walker.fails("no_game", "use_game", { name: "secret" });
});

Deno.test("an agent that does not moderate stops only what is its own", async () => {
  await using bridge = start();
  const puppet = addPuppet(bridge.core);
  bridge.connect({ agent: "south" }).call("wait");
  const { order } = await puppet.next();
  assert.deepEqual((await bridge.value("stop")).cancelled, []);
  assert.deepEqual([bridge.core.holds.onRules("south"), bridge.core.holds.onRules(undefined)], [
    false,
    false,
  ]);
  await bridge.connect({ agent: "judge" }).value("stop");
  assert.equal(order.status, "cancelled");
});

Deno.test("turns gate changes, never reads or messages, and end by themselves", async () => {
  using clock = fakeClock();
  await using bridge = start({ turns: { order: ["north", "south"], seconds: 30 } });
  const puppet = addPuppet(bridge.core);
  const south = bridge.connect({ agent: "south" });
  assert.match(await south.fails("not_your_turn", "wait"), /north's turn for up to 30 s/);
  await south.fails("not_your_turn", "end_turn");
  await south.value("get_game_state");
  await south.value("send_message", { to: "north", content: "hurry" });

  bridge.call("wait");
  const running = await puppet.next();
  const late = bridge.fails("not_your_turn", "wait");
  await until(() => puppet.game.queue.orders.length === 2);
  assert.equal((await bridge.value("end_turn")).agent, "south");
  running.finish();
  await late;
  await clock.tickAsync(30_000);
  assert.equal((await south.value("whoami")).turn.agent, "north");
});

Deno.test("messages reach only their recipients, and a full inbox says what it dropped", async () => {
  await using bridge = start();
  const [south, bard] = [{ agent: "south" }, { agent: "bard" }].map(bridge.connect);
  await bridge.fails("forbidden", "send_message", { to: "*", content: "all" });
  assert.match(
    await bridge.fails("bad_arguments", "send_message", { to: "sout", content: "x" }),
    /"south"/,
  );
  await bard.value("send_message", { to: "*", content: "dawn" });
  assert.match((await bridge.call("status")).text, /message .*"dawn"/);
  const { cursor } = await south.value("recv_messages");
  for (let i = 1; i <= 205; i++) {
    await bridge.value("send_message", { to: "south", content: `pact ${i}` });
  }
  const page = await south.value("recv_messages", { after: cursor, limit: 1 });
  assert.deepEqual([page.dropped, page.entries[0].content, page.entries[0].from], [
    5,
    "pact 6",
    "north",
  ]);
  assert.doesNotMatch((await bard.call("get_events")).text, /pact|dawn/);
});
