import assert from "node:assert/strict";
import { join } from "node:path";
import { record } from "../../contingency/record.ts";
import { startBridge } from "../support/bridge.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { tagalong } from "../support/process.ts";
import { addPuppet } from "../support/puppet.ts";
import { HEAL, playing, STATE } from "../support/rules.ts";

Deno.test("the starter pack installs, checks clean, and is never written over", async () => {
  using home = scratchHome();
  const rules = (...args) => tagalong(["rules", ...args], { home, port: freePort() });
  assert.equal((await rules("starter")).code, 0);
  assert.match((await rules("check")).stdout, /starter\.jsonc: \d+ rules?, no problems/);
  home.write("rules/starter.jsonc", "// mine");
  assert.equal((await rules("starter")).code, 2);
  assert.equal(Deno.readTextFileSync(join(home.path, "rules/starter.jsonc")), "// mine");
});

Deno.test("check says what only a game can tell, and asks one that is connected", async () => {
  using home = scratchHome({
    "rules/a.jsonc": { rules: [{ condition: "mana < 3", action: "heal_me" }] },
    "rules/b.jsonc": '{"rules": [\n  {"condition": "helth < 3", "action": "wait"}]}',
    "commands/heal_me.ts": "",
  });
  const alone = await tagalong(["rules", "check"], { home, port: freePort() });
  assert.equal(alone.code, 2);
  assert.match(alone.stdout, /a\.jsonc: 1 rule, no problems\.\n.*check these too: mana\./);
  assert.match(alone.stderr, /b\.jsonc:2:17: .*Did you mean "health"/);

  Deno.removeSync(join(home.path, "commands"), { recursive: true });
  await using bridge = startBridge({ home });
  addPuppet(bridge.core, { state: STATE });
  const asked = await tagalong(["rules", "check", join(home.path, "rules/a.jsonc")], bridge);
  assert.match(asked.stderr, /puppet has no "mana"/);
});

Deno.test("a replay fires what fired live, at the same times", async () => {
  const rules = [
    { ...HEAL, action: "status", parameters: {}, for: 1.5 },
    { name: "hello", condition: "chat('hi')", action: "status", once: true },
    { name: "never", condition: "health > 100", action: "status" },
  ];
  using home = scratchHome({ "rules/a.jsonc": { rules } });
  const path = join(home.path, "evening.jsonl");
  let live;
  {
    await using play = await playing({ home });
    const start = Date.now();
    const stop = record(play.core, path);
    await play.set({ health: 10 });
    await play.pass(7);
    for (const text of ["hi", "hi"]) await play.emit("chat", { text });
    await play.clock.tickAsync(1000);
    await play.set({ body: "human" });
    await play.pass(10);
    await play.set({ body: "companion" });
    await play.pass(1);
    await play.clock.tickAsync(30_000);
    await play.pass(3);
    stop();
    live = play.events("rule_fired").map(({ time, data }) => [(time - start) / 1000, data.rule]);
  }
  Deno.writeTextFileSync(path, '{"ms": 9', { append: true });
  const place = { home, port: freePort() };
  const { code, stdout, stderr } = await tagalong(["rules", "test", path], place);
  const replayed = [...stdout.matchAll(/^0:(\S+) +puppet +(\w+):/gm)].map((
    [, t, rule],
  ) => [+t, rule]);
  assert.deepEqual(replayed, live);
  assert.equal(live.length, 5);
  assert.match(
    stdout,
    /health = 10, 30% of health = 30\n[^]*5 firings in 0:52\.0\. Never fired: never/,
  );
  assert.deepEqual([code, /Skipped line \d+/.test(stderr)], [0, true]);
  const wrong = await tagalong(["rules", "test", join(home.path, "rules/a.jsonc")], place);
  assert.match(wrong.stderr, /not a recording/);
});

Deno.test("recording adds to a recording, and leaves any other file alone", async () => {
  await using bridge = startBridge({ files: { "notes.txt": "mine" } });
  const [notes, path] = ["notes.txt", "a.jsonl"].map((name) => join(bridge.home.path, name));
  assert.throws(() => record(bridge.core, notes), /something other than a recording/);
  assert.equal(Deno.readTextFileSync(notes), "mine");
  addPuppet(bridge.core);
  record(bridge.core, path)();
  record(bridge.core, path)();
  assert.equal(Deno.readTextFileSync(path).match(/"health":100/g).length, 2);
});

Deno.test("with no host, rules check knows plugins by the names that they will have", async () => {
  using home = scratchHome({
    "commands/Patch-Up.ts": "",
    "commands/saved/hop.ts": "",
    "rules/a.jsonc": {
      rules: ["patch_up", "hop"].map((action) => ({ condition: "true", action })),
    },
    "rules/b.jsonc.txt": "",
  });
  const { code, stdout, stderr } = await tagalong(["rules", "check"], { home, port: freePort() });
  assert.match(stdout, /2 rules, no problems\.\n$/);
  assert.match(stderr, /b\.jsonc\.txt is not read/);
  assert.equal(code, 2);
});

Deno.test("check prints warnings with their place, and still passes", async () => {
  const rules = [{ ...HEAL, condition: "has('bandge')" }];
  await using bridge = startBridge({ files: { "rules/a.jsonc": { rules } } });
  addPuppet(bridge.core, { state: STATE });
  const { code, stdout } = await tagalong(["rules", "check"], bridge);
  assert.match(stdout, /Warning: .*a\.jsonc:1:11: .*Did you mean "bandage"\?\n.*1 rule, 1 warning/);
  assert.equal(code, 0);
});
