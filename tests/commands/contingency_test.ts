import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { addPuppet } from "../support/puppet.ts";
import { HEAL, playing, STATE } from "../support/rules.ts";

const names = async (who) => (await who.value("get_contingency")).rules.map((it) => it.name);

Deno.test("a faulty rule is refused with its place and a near name, and nothing changes", async () => {
  await using play = await playing({ rules: [HEAL] });
  const faults = [
    [{ condition: "helth < 3" }, /rules\[1\]\.condition: puppet has no "helth" .* mean "health"/],
    [{ condition: "health <" }, /condition: expected expression after < at character 9/],
    [{ condition: "nearest('a').distnace < 3" }, /unknown name "distnace".* mean "distance"/],
    [{ condition: "body < 30%" }, /no "max_body", which 30% needs/],
    [{ condition: "player.Health < 3" }, /no "player".* mean "health"/],
    [{ condition: "human.position.X < 3" }, /unknown name "X".* mean "x"/],
    [{ condition: "nearest('a').dist < 3" }, /unknown name "dist".* mean "distance"/],
    [{ condition: "nearest('a') < 3" }, /is a group of values, but a number .* Pick one/],
    [{ condition: "inventory == 'bandage'" }, /a group of values never equals text/],
    [{ condition: "'ai' != body" }, /body is 'companion' or 'human', and never "ai"/],
    [{ action: "jump", parameters: {} }, /action: puppet cannot do jump/],
    [{ action: "move_to", parameters: { x: 1, y: 2, z: 3 } }, /parameters\.z: unknown key/],
    [{ action: "send_order", parameters: { action: "sya" } }, /parameters\.action: .* mean "say"/],
    [{ action: "run_command", parameters: { name: "{{chat().text}}" } }, /write out the name/],
    [{ action: "run_command", parameters: "{{chat()}}" }, /write out the name/],
    [
      {
        action: "send_order",
        parameters: { Action: "console", parameters: { command: "{{body}}" } },
      },
      /parameters\.parameters: console runs code/,
    ],
    [{ until: "hunger > 3" }, /until: puppet has no "hunger"/],
    [{ action: "use_itme" }, /action: no command or action is named "use_itme".*"use_item"/],
    [{ action: undefined }, /it needs an "action"/],
    [{ action: "edit_rule" }, /only the player may/],
    [{ parameters: { itme: "{{body}}" } }, /parameters\.item: is missing/],
    [{ parameters: {} }, /parameters\.item: /],
    [{ parameters: "bandage" }, /parameters: must be an object/],
    [{ parameters: { item: "{{bdy}}" } }, /parameters\.item: puppet has no "bdy"/],
    [{ action: "console", parameters: { command: "{{chat().text}}" } }, /runs code/],
    [{ steps: [{ action: "wait" }] }, /action: a rule with "steps"/],
    [{ action: null, parameters: null, steps: Array(33).fill({ action: "wait" }) }, /steps: /],
    [{ condition: "chat()", for: 1 }, /for: an event lasts no time/],
    [{ in_game: true }, /puppet has no rule runner/],
    [{ cooldown: -1 }, /cooldown: /],
    [{ priority: 1 }, /unknown key "priority"/],
    [{ name: "a\nb" }, /name: must be one line/],
    [{ name: "first" }, /an earlier rule is named "first"/],
  ];
  for (const [change, message] of faults) {
    const rules = [{ ...HEAL, name: "first" }, { ...HEAL, ...change }];
    assert.match(await play.fails("bad_arguments", "set_contingency", { rules }), message);
  }
  assert.deepEqual(await names(play), ["heal"]);
});

Deno.test("a rule's action means what its game means by it", async () => {
  const craft = { name: "craft", description: "", schema: { properties: { spell: {} } } };
  await using play = await playing({ puppet: { actions: [craft] } });
  for (const action of ["gather", "move_to_player", "get_map_info"]) {
    const rules = [{ condition: "true", action }];
    const message = await play.fails("bad_arguments", "set_contingency", { rules });
    assert.match(message, new RegExp(`puppet cannot do ${action}`));
  }
  const rules = [{ condition: "true", action: "craft", parameters: { spell: "fire" } }];
  await play.value("set_contingency", { rules });
  await play.settle();
  assert.deepEqual(play.sent[0].parameters, { spell: "fire" });
});

Deno.test("a rule for a game whose name is nearly that of a connected one says so", async () => {
  await using play = await playing();
  const { note } = await play.value("set_contingency", { rules: [{ ...HEAL, game: "pupet" }] });
  assert.match(note, /"pupet" is not connected. Did you mean "puppet"/);
});

Deno.test("with no game, slips for shared names are refused and other names wait", async () => {
  await using bridge = startBridge();
  const rules = (change) => ({ rules: [{ ...HEAL, ...change }] });
  await bridge.fails("bad_arguments", "set_contingency", rules({ condition: "wealth < 3" }));
  await bridge.fails("bad_arguments", "set_contingency", rules({ action: "use_itme" }));
  await bridge.value("set_contingency", rules({ condition: "gold < 3", action: "dig" }));
  await bridge.value("set_contingency", rules({ condition: "wealth < 3", game: "rim" }));
  assert.equal((await bridge.value("get_contingency")).rules[0].why, '"rim" is not connected.');
});

Deno.test("update_contingency adds, changes and removes by name, all or nothing", async () => {
  const files = { "rules/a.jsonc": { rules: [{ ...HEAL, name: "mine" }] } };
  const rest = { condition: "false", action: "wait" };
  await using play = await playing({ files, rules: [{ ...HEAL, once: true }, rest] });
  const update = (args) => play.value("update_contingency", args);
  await update({
    rules: [rest, { ...rest, condition: "1 > 2" }, { name: "heal", once: null, for: "2" }],
  });
  assert.deepEqual(await names(play), ["mine", "heal", "wait", "wait-2"]);
  const { once, parameters, for: seconds } = await play.explain("heal");
  assert.deepEqual([once, parameters, seconds], [undefined, HEAL.parameters, 2]);

  const refusal = (args) => play.fails("bad_arguments", "update_contingency", args);
  assert.match(await refusal({ remove: ["wait", "mine"] }), /no rule named "mine"/);
  assert.match(await refusal({ rules: [{ name: "hael", for: 1 }] }), /Did you mean "heal"/);
  assert.match(await refusal({ remove: ["wait"], rules: [{ name: "heal", until: "(" }] }), /until/);

  await update({ remove: ["wait"], rules: [{ name: "heal", action: "wait", enabled: false }] });
  assert.deepEqual(await names(play), ["mine", "heal", "wait-2"]);
  assert.equal((await play.explain("heal")).status, "off");
  await play.value("set_contingency", { rules: [] });
  assert.deepEqual(await names(play), ["mine"]);
});

Deno.test("get_contingency shows an absent value, and fits a result with any number of rules", async () => {
  const quiet = Array.from({ length: 9999 }, (_, i) => ({ ...HEAL, name: `r${i}` }));
  const deep = {
    name: "deep",
    condition: "position.z < 0 and nearest('a').distance > 1",
    action: "wait",
  };
  await using play = await playing({ rules: [...quiet, deep] });
  const { counts, more, rules } = JSON.parse(
    (await play.call("get_contingency")).text.split("\n")[0],
  );
  assert.deepEqual(counts, { idle: 9999, unknown: 1 });
  assert.deepEqual(rules.at(-1).values, {
    "position.z": "unknown",
    "nearest('a').distance": "infinite",
  });
  const skip = Number(more.match(/"skip": (\d+)/)[1]);
  assert.equal((await play.value("get_contingency", { skip })).rules[0].name, `r${skip - 1}`);
  await play.fails("limit", "update_contingency", { rules: [HEAL] });
  await play.fails("bad_arguments", "set_contingency", { rules: [...quiet, deep, HEAL] });
});

const agent = (name, role, more) => [name, { token: name.repeat(16), role, ...more }];
const AGENTS = Object.fromEntries([
  agent("god", "god"),
  agent("watcher", "observer"),
  agent("talker", "faction_player", { commands: ["set_contingency", "say", "run_command"] }),
  agent("scout", "faction_player", { state: ["health", "entities.type", "human.distance"] }),
]);
const withAgents = (files) => ({
  agent: "god",
  files: { "config.jsonc": { agents: AGENTS }, ...files },
});

Deno.test("a rule has its setter's permissions and no more", async () => {
  await using play = await playing(withAgents());
  await play.connect({ agent: "watcher" }).fails("forbidden", "set_contingency", { rules: [] });
  const talker = play.connect({ agent: "talker" });
  await talker.fails("bad_arguments", "set_contingency", { rules: [HEAL] });
  const around = { condition: "true", action: "run_command", parameters: { name: "wait" } };
  const refusal = await talker.fails("bad_arguments", "set_contingency", { rules: [around] });
  assert.match(refusal, /may not run wait/);

  const unchecked = { ...around, parameters: { name: "wait", game: "other" } };
  const other = addPuppet(play.core, { name: "other" });
  await talker.value("set_contingency", { rules: [unchecked] });
  await play.settle();
  assert.deepEqual([...play.sent, ...other.sent], []);
  assert.match((await play.explain("run_command")).last_error, /may not run wait/);
});

Deno.test("fog of war: what an agent is told does not depend on what is hidden from it", async () => {
  const conditions = [
    "health < 30%",
    "max_health > 1",
    "has('bandage')",
    "nearest('enemy').distance < 5",
    "nearest('enemy').health > 1",
    "count('enemy', 5) > 0",
    "distance(0, 0) < 1",
    "human.position.x > 1",
    "human.distnace > 1",
    "interrupt() or event('rule_fired')",
    "human and health > 0",
  ];
  const files = {
    "rules/a.jsonc": { rules: [{ ...HEAL, action: "say", parameters: { message: "ow" } }] },
  };
  async function transcript(hidden) {
    await using play = await playing({
      ...withAgents(files),
      puppet: { state: { ...STATE, ...hidden } },
    });
    const scout = play.connect({ agent: "scout" });
    const told = [];
    for (const condition of conditions) {
      const rule = { condition, action: "say", parameters: { message: "{{human}}" }, once: true };
      told.push(await scout.call("set_contingency", { rules: [rule] }));
      const waiting = scout.call("wait_for", { condition, timeout: 1 });
      await play.settle();
      if (hidden.max_health > 100) await play.emit("interrupt", { reason: "secret" });
      await play.pass(1);
      told.push(await waiting, await scout.call("get_contingency"));
    }
    told.push(play.sent.filter((it) => it.order.caller.agent).map((it) => it.parameters));
    return JSON.stringify(told).replace(/\bo\d+-\w+/g, "");
  }
  const safe = await transcript({ entities: [{ type: "enemy", distance: 50, health: 0 }] });
  const dire = await transcript({
    entities: [{ type: "enemy", distance: 1, health: 9 }],
    max_health: 1000,
    inventory: [],
    position: { x: 7, y: 7 },
    human: { position: { x: 0, y: 0 }, distance: 3, distnace: 3 },
  });
  assert.equal(safe, dire);
  assert.match(safe, /rule_fired/, "its own rule did fire");
});
