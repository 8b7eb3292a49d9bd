import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { scratchHome } from "../support/home.ts";
import { addPuppet } from "../support/puppet.ts";
import { HEAL, playing, STATE } from "../support/rules.ts";
import { until } from "../support/time.ts";

const HURT = { state: { ...STATE, health: 10 } };
const names = async (bridge) => (await bridge.value("get_contingency")).rules.map((it) => it.name);
const problems = (bridge) => bridge.host.services.bridge.rules.problems.join("\n");

Deno.test("a saved file takes effect, and a broken one leaves its earlier rules running", async () => {
  await using bridge = startBridge({ files: { "rules/a.jsonc": { rules: [HEAL] } } });
  const puppet = addPuppet(bridge.core, { state: STATE });
  const faults = [
    ['{"rules": [\n{"condition": ', /a\.jsonc:2:15: not valid JSON: the file ends too soon/],
    [{ rules: [{ ...HEAL, cooldwon: 1 }] }, /unknown key "cooldwon". Did you mean "cooldown"/],
    [{ rules: [{ ...HEAL, condition: "helth < 3" }] }, /a\.jsonc:1:38: .*Did you mean "health"/],
    [[HEAL], /a\.jsonc:1:1: a rule file has the form \{"rules"/],
    [{ rules: [HEAL, HEAL] }, /rules\[1\]\.name: an earlier rule is named "heal"/],
  ];
  for (const [content, message] of faults) {
    bridge.home.write("rules/a.jsonc", content);
    await until(() => message.test(problems(bridge)), { what: message });
    assert.match(problems(bridge), /Its earlier rules stay\.$/);
  }
  puppet.set({ health: 10 });
  const healing = await puppet.next();

  bridge.home.write("rules/a.jsonc", { rules: [HEAL, { condition: "true", action: "wait" }] });
  await until(() => !problems(bridge));
  assert.deepEqual(await names(bridge), ["heal", "wait"]);
  assert.equal(healing.order.status, "running", "a rule that did not change runs on");
  Deno.removeSync(join(bridge.home.path, "rules/a.jsonc"));
  await until(() => healing.order.status === "cancelled");
});

Deno.test("files are read as people save them, in the order of their names", async () => {
  const files = {
    "rules/B.JSON":
      '\uFEFF{"Rules": [ // mine\r\n {"Condition": "true AND false", "ACTION": "wait",' +
      ' "Cooldown": "2", "body": "Any", "once": "TRUE", "until": null,},],}\r\n',
    "rules/a.jsonc": { game: "Puppet", rules: [HEAL] },
    "rules/empty.jsonc": "",
    "rules/.a.jsonc": "an editor's copy",
    "rules/notes.txt": "no rules",
  };
  await using play = await playing({ files });
  assert.equal(problems(play), "");
  assert.deepEqual(await names(play), ["heal", "wait"]);
  assert.equal((await play.explain("heal")).status, "idle");
});

Deno.test("a rule for a game that is not connected is checked when it connects", async () => {
  const rules = [
    { name: "mana", condition: "mana < 3", action: "wait" },
    { name: "cast", condition: "true", action: "cast" },
    HEAL,
  ];
  await using bridge = startBridge({ files: { "rules/a.jsonc": { rules } } });
  assert.equal(problems(bridge), "");
  const puppet = addPuppet(bridge.core, HURT);
  assert.equal((await puppet.next()).name, "use_item");
  assert.match(JSON.stringify(await bridge.value("status")), /puppet has no \\"mana\\".*cast/);
  puppet.game.actions = [{ name: "cast", description: "", schema: {}, concurrent: true }];
  assert.equal((await puppet.next()).name, "cast");
});

Deno.test("a player's rule runs in each game, and an agent's stays with its own", async () => {
  const wave = { condition: "true", action: "say", parameters: { message: "hi" } };
  await using bridge = startBridge({ files: { "rules/a.jsonc": { rules: [wave] } } });
  assert.match((await bridge.value("set_contingency", { rules: [HEAL] })).note, /No game/);
  const [first, second] = ["one", "two"].map((name) => addPuppet(bridge.core, { ...HURT, name }));
  await until(() => first.sent.length === 2 && second.sent.length);
  assert.deepEqual([first.names(), second.names()], [["say", "use_item"], ["say"]]);
  await bridge.fails("several_games", "set_contingency", { rules: [] });
  await bridge.value("use_game", { name: "two" });
  assert.equal((await bridge.value("set_contingency", { rules: [HEAL] })).rule_count, 2);
  assert.equal((await second.next(), await second.next()).name, "use_item");
});

Deno.test("a restart keeps an agent's rules, spent onces, cooldowns and holds", async () => {
  using home = scratchHome();
  const hello = { condition: "true", action: "say", parameters: { message: "hi" }, once: true };
  const rules = [{ ...HEAL, cooldown: 600 }, hello, { ...HEAL, name: "again", cooldown: 0 }];
  {
    await using play = await playing({ home, rules, puppet: HURT });
    const firings = Deno.readTextFileSync(join(home.path, "state/firings.json"));
    assert.match(firings, /"format":1.*"spent":true/, "a once is on disk by the time it is sent");
    play.sent.find(({ name }) => name === "say").finish();
    await play.connect({ player: true }).value("stop");
  }
  await using play = await playing({ home, puppet: HURT });
  assert.deepEqual(play.sent, []);
  await play.connect({ player: true }).value("resume");
  await play.value("set_contingency", { rules });
  const statuses = (await play.value("get_contingency")).rules.map(({ status }) => status);
  assert.deepEqual(statuses, ["cooling", "spent", "running"]);
});

Deno.test("stored rules that cannot be read are reported, and never written over", async () => {
  for (const content of ['{"format":1,"rul', '{"format":2,"rules":[]}', '{"format":1,"rules":3}']) {
    await using play = await playing({ files: { "state/rules.json": content } });
    assert.match(problems(play), /rules\.json.*Repair or delete it/);
    await play.fails("storage", "set_contingency", { rules: [HEAL] });
    assert.equal(Deno.readTextFileSync(join(play.home.path, "state/rules.json")), content);
  }
});

Deno.test("with no record of what has fired, a once rule does not, and others do", async () => {
  const files = { "state/firings.json": "{" };
  const rules = [{ ...HEAL, once: true }, { condition: "true", action: "wait" }];
  await using play = await playing({ files, rules, puppet: HURT });
  assert.deepEqual(play.names(), ["wait"]);
  assert.match((await play.explain("heal")).last_error, /firings\.json is damaged/);
});

Deno.test("a file that Notepad saved as .txt is reported", async () => {
  await using bridge = startBridge({ files: { "rules/a.jsonc.txt": { rules: [HEAL] } } });
  assert.match(problems(bridge), /a\.jsonc\.txt is not read/);
});

Deno.test("a long cooldown is on disk right behind its order, even in a burst", async () => {
  const chatter = { condition: "health < 90", action: "say", parameters: { message: "ow" } };
  await using play = await playing({ rules: [chatter, { ...HEAL, cooldown: 600 }] });
  const stored = () => Object.keys(play.core.store.read("firings").firings).length;
  for (const [health, firings] of [[50, 1], [10, 2]]) {
    await play.set({ health });
    await play.clock.tickAsync(2);
    assert.equal(stored(), firings);
  }
});

Deno.test("rules in a subfolder are reported, unless it is set aside", async () => {
  const files = { "rules/sub/deep/a.jsonc": { rules: [HEAL] }, "rules/_old/b.jsonc": "" };
  await using bridge = startBridge({ files });
  assert.match(problems(bridge), /^.*a\.jsonc is not read, since it is in a subfolder[^\n]*$/);
});

Deno.test("a file that is not UTF-8 is refused, with how to save it", async () => {
  const text = JSON.stringify({ rules: [{ ...HEAL, condition: "has('café')" }] });
  for (const bytes of [Buffer.from(text, "latin1"), Buffer.from(`\uFEFF${text}`, "utf16le")]) {
    using home = scratchHome({ "rules/a.jsonc": "" });
    Deno.writeFileSync(join(home.path, "rules/a.jsonc"), bytes);
    await using bridge = startBridge({ home });
    assert.match(problems(bridge), /a\.jsonc is not UTF-8 text\. Save it as UTF-8/);
  }
});

Deno.test("the last good rules stay in force under the next host", async () => {
  for (const typo of [{ cooldwn: 1 }, { condition: "manna < 3" }]) {
    using home = scratchHome({ "rules/a.jsonc": { rules: [HEAL] } });
    {
      await using play = await playing({ home });
      home.write("rules/a.jsonc", { rules: [{ ...HEAL, ...typo }] });
      play.host.services.bridge.rules.reload();
    }
    await using play = await playing({ home, puppet: HURT });
    assert.deepEqual(play.names(), ["use_item"]);
    assert.match(problems(play), /(cooldwn|manna).*Its earlier rules stay/);
  }
});

const greet = (message, more) => ({
  condition: "true",
  action: "say",
  parameters: { message },
  ...more,
});
const ONCE = greet("hi", { once: true });

Deno.test("a spent once stays spent wherever it goes, until it is switched off and on", async () => {
  await using play = await playing({ files: { "rules/a.jsonc": { rules: [ONCE] } } });
  await play.end();
  const save = async (files) => {
    Deno.removeSync(join(play.home.path, "rules"), { recursive: true });
    for (const [name, rules] of Object.entries(files)) play.home.write(`rules/${name}`, { rules });
    play.host.services.bridge.rules.reload();
    await play.pass(10);
  };
  await save({ "a.jsonc": [greet("other", { condition: "false" }), ONCE] });
  await save({ "b.jsonc": [ONCE] });
  await save({ "b.jsonc": [ONCE], "b - Copy.jsonc": [ONCE] });
  await save({ "b.jsonc": [] });
  await save({ "b.jsonc": [ONCE] });
  assert.equal(play.sent.length, 1);
  await save({ "b.jsonc": [{ ...ONCE, enabled: false }] });
  await save({ "b.jsonc": [ONCE], "c.jsonc": [ONCE] });
  assert.equal(play.sent.length, 2, "two copies fire once between them");
});

Deno.test("an agent's spent once stays spent when it sets an unnamed rule above it", async () => {
  await using play = await playing({ rules: [ONCE] });
  await play.end();
  await play.value("set_contingency", { rules: [greet("other", { condition: "false" }), ONCE] });
  await play.pass(10);
  assert.equal(play.sent.length, 1);
});
