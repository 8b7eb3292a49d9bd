import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { addPuppet } from "../support/puppet.ts";
import { until } from "../support/time.ts";

const agents = {
  spy: {
    token: "spy-0123456789abcdef",
    role: "faction_player",
    state: ["health", "entities.type", "body"],
  },
  judge: { token: "judge-0123456789abcdef", role: "god" },
};

/** Everything that a fogged agent can get back from a game whose hidden value is `gold`. */
async function everythingSeen(gold) {
  await using bridge = startBridge({ files: { "config.jsonc": { agents } }, agent: "spy" });
  const entities = [{ type: "enemy", distance: gold, position: { x: gold, y: 0 } }];
  const inventory = [{ item: `key${gold}`, count: gold }];
  const state = { health: 500, max_health: gold, gold, entities, inventory, body: "companion" };
  const puppet = addPuppet(bridge.core, { state, staleAfter: Infinity });
  const judge = bridge.connect({ agent: "judge" });
  const seen = [];
  const ask = async (name, args) => {
    const { text } = await bridge.call(name, args, {
      progress: (it) => seen.push(JSON.stringify(it)),
    });
    seen.push(`${name}: ${text}`);
  };

  // What others do and the game says, all of it carrying the value.
  const rule = {
    name: "tell",
    condition: "gold > 0",
    action: "say",
    parameters: { message: `${gold}` },
  };
  await judge.value("set_contingency", { rules: [{ ...rule, once: true }] });
  (await puppet.next()).refuse(`gold is ${gold}`);
  await judge.value("set_contingency", { rules: [{ ...rule, enabled: false }] });
  puppet.game.emit("interrupt", { reason: "rich", gold });
  puppet.game.addLog("error", `gold is ${gold}`);

  await ask("wait_for", { event: "interrupt", timeout: 0.01 });
  for (const end of ["finish", "refuse"]) {
    const call = ask("wait", { seconds: 1 });
    const sent = await puppet.next();
    sent.order.progress({ message: `gold is ${gold}` });
    sent[end](`gold is ${gold}`);
    await call;
    await ask("wait_for", { order: sent.order.id, timeout: 0.01 });
  }
  judge.call("wait", { seconds: gold });
  const others = await puppet.next();
  await ask("status", { all: true });
  others.refuse(`gold is ${gold}`);
  await until(() => others.order.status === "failed");
  await ask("wait_for", { order: others.order.id, timeout: 0.01 });

  await ask("get_game_state");
  await ask("get_game_state", { paths: ["gold", "entities", "entities[0].distance"] });
  await ask("get_game_state", { changed: true, player: "human" });
  const conditions = [
    "gold > 5000",
    "health < 30%",
    "nearest('enemy').distance > 5000",
    "has('key7391')",
  ];
  for (const condition of conditions) {
    await ask("wait_for", { condition, timeout: 0.01 });
    await ask("run_script", {
      code: `await waitFor(${JSON.stringify(condition)}, { timeout: 0.01 })`,
    });
    await ask("set_contingency", { rules: [{ name: "probe", condition, action: "wait" }] });
    await ask("get_contingency");
  }
  await ask("run_script", { code: "return await game.state()" });
  await ask("run_script", { code: 'return await game.order("look")' });
  await ask("send_order", { action: "look" });
  puppet.game.raiseAttention(`gold is ${gold}`, "fault");
  for (
    const name of ["screenshot", "get_log", "get_events", "get_journal", "status", "wait", "whoami"]
  ) {
    await ask(name);
  }
  // Ids, times and durations differ from run to run.
  return seen.join("\n").replace(
    /\b[oc]\d+-\w+|"(time|state_age|ms|waited|seconds)":[\d.]+|[\d.]+ ?m?s\b/g,
    "",
  );
}

Deno.test("a fogged agent sees exactly the same whatever the hidden value is", async () => {
  const seen = await everythingSeen(7391);
  assert.match(seen, /"health":500/);
  assert.equal(seen, await everythingSeen(1213));
});
