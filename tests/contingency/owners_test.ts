import assert from "node:assert/strict";
import { join } from "node:path";
import { Host } from "../../app/host/host.ts";
import { asking, startBridge } from "../support/bridge.ts";
import { scratchHome } from "../support/home.ts";
import { ACTIONS, addPuppet } from "../support/puppet.ts";
import { RawMod } from "../support/raw_mod.ts";
import { HEAL, playing, saying, STATE } from "../support/rules.ts";
import { fakeClock, until } from "../support/time.ts";

const HURT = { ...STATE, health: 10 };
const names = async (who) => (await who.value("get_contingency")).rules.map((it) => it.name);
const once = (message) => ({
  condition: "true",
  action: "say",
  parameters: { message },
  once: true,
});

Deno.test("one client's set_contingency spares another's rules, and a change to them is told", async () => {
  await using play = await playing();
  const [a, b] = ["A", "B"].map((id) => play.connect({ client: { id, title: id } }));
  await a.value("set_contingency", { rules: [HEAL, saying("hi", "false")] });
  await b.value("set_contingency", { rules: [saying("old", "false")] });
  const { removed, note } = await b.value("set_contingency", { rules: [saying("new", "false")] });
  assert.deepEqual(removed, ["old"]);
  assert.match(note, /kept: \["heal","hi"\]/);
  assert.deepEqual([await names(a), play.events("rules_changed")], [["heal", "hi", "new"], []]);

  await b.value("update_contingency", { rules: [{ name: "heal", for: 2 }], remove: ["hi"] });
  const { text } = await a.call("status");
  assert.match(text, /rules_changed {"by":"B","changed":\["heal"\],"removed":\["hi"\]}/);

  await b.connection.close();
  assert.deepEqual((await a.value("set_contingency", { rules: [] })).removed, ["heal", "new"]);
});

Deno.test("an agent is told when the player removes its rule", async () => {
  await using play = await playing({ rules: [HEAL] });
  const player = play.connect({ player: true });
  const [{ id }] = (await player.value("list_rules")).rules;
  await player.value("edit_rule", { id, remove: true });
  assert.match((await play.call("status")).text, /rules_changed {"by":"the player","removed"/);
});

Deno.test("an AI's rules and spent onces follow a world, not its name", async () => {
  using home = scratchHome({ "rules/a.jsonc": { rules: [once("hi")] } });
  {
    await using _ = await playing({ home, rules: [HEAL], puppet: { world: "a" } });
  }
  await using play = await playing({ home, puppet: { world: "b", state: HURT } });
  assert.match((await play.explain("heal")).why, /another world of puppet/);
  await play.value("set_contingency", { rules: [{ ...HEAL, condition: "false" }] });
  const first = addPuppet(play.core, { world: "a", state: HURT });
  await play.settle();
  assert.deepEqual([play.names(), first.game.name, first.names()], [["say"], "puppet-2", [
    "use_item",
  ]]);
});

/** As the first release wrote them, when no game had a world id. */
const RELEASED = {
  "rules/a.jsonc": { rules: [once("file")] },
  "state/rules.json": {
    format: 1,
    rules: [{ ...once("call"), game: "puppet", name: "say", agent: "ai" }, {
      ...HEAL,
      game: "puppet",
      agent: "ai",
    }],
  },
  "state/firings.json": {
    format: 1,
    firings: {
      "ef867c765a469b7a81550872 puppet": { count: 1, time: 0, spent: true },
      "9ff9c6c8ef69499ed6756b32 puppet": { count: 1, time: 0, spent: true },
    },
  },
};

Deno.test("rules and onces that were stored by a game's name keep working, and stay spent", async () => {
  using home = scratchHome(RELEASED);
  for (const [from, to] of ["ab", "bc"]) {
    {
      await using play = await playing({ home, puppet: { world: "w", state: HURT } });
      await play.pass(6);
      assert.deepEqual(play.names(), ["use_item"]);
    }
    Deno.renameSync(join(home.path, `rules/${from}.jsonc`), join(home.path, `rules/${to}.jsonc`));
  }
});

Deno.test("after a takeover a rule's follow is not ordered again, and ends with its rule", async () => {
  const follow = { condition: "health < 30", until: "health > 80", action: "follow", cooldown: 0 };
  const hello = { protocol: 1, name: "farm", actions: ACTIONS, state_names: [], state: HURT };
  const endings = [
    (mod) => mod.send("state_update", { patch: { health: 90 } }),
    (_, home) => home.write("rules/a.jsonc", { rules: [] }),
  ];
  for (const end of endings) {
    using home = scratchHome({ "rules/a.jsonc": { rules: [follow] } });
    let order;
    {
      await using bridge = startBridge({ home });
      order = await (await RawMod.connect(bridge.url, hello)).take();
    }
    await using bridge = startBridge({ home });
    const mod = await RawMod.connect(bridge.url, { ...hello, running: [order] });
    await mod.send("state_update", { patch: { health: 50 } });
    const { queue } = await bridge.game();
    assert.deepEqual(queue.orders.map(({ id, signal }) => [id, signal.aborted]), [[
      order.id,
      false,
    ]]);
    const [{ signal }] = queue.orders;
    await end(mod, home);
    await until(() => signal.aborted);
  }
});

Deno.test("a host that only looks fires and stores nothing, until someone comes to play", async () => {
  const stray = { format: 1, rules: [{ ...HEAL, agent: "ai" }] };
  using home = scratchHome({ "rules/a.jsonc": { rules: [once("hi")] }, "state/rules.json": stray });
  const stored = () =>
    ["rules", "firings", "rule_files"].map((name) => host.services.core.store.read(name));
  const host = new Host({ home: home.path, port: 0 }, []);
  try {
    using clock = fakeClock();
    const looker = asking(host.connect({ player: true, isBrief: true }));
    const puppet = addPuppet(host.services.core, { state: HURT });
    await clock.tickAsync(1000);
    assert.match((await looker.value("get_contingency")).rules[0].why, /started only to look/);
    assert.deepEqual([puppet.sent, stored()], [[], [stray, undefined, undefined]]);
    host.connect({});
    await clock.tickAsync(1000);
    assert.deepEqual(puppet.names(), ["say", "use_item"]);
    assert.equal(stored()[0].rules[0].game, "puppet");
  } finally {
    await host.close();
  }
});
