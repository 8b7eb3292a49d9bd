import assert from "node:assert/strict";
import { checkShare } from "../../../app/plugins/sandbox/shares.ts";
import { ALL_RIGHTS, Caller } from "../../../core/access/caller.ts";
import { startBridge } from "../../support/bridge.ts";
import { plugin, startWithPlugins } from "../../support/plugins.ts";
import { addPuppet } from "../../support/puppet.ts";
import { until } from "../../support/time.ts";

const numbered = (length, entry) => Array.from({ length }, (_, i) => entry(i));

Deno.test("answers that nothing awaits do not pile up in the host", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core, { state: { map: "x".repeat(2_000_000) } });
  const code = "for (let i = 0; i < 60; i++) game.state(); while (true);";
  assert.match(await bridge.fails("limit", "run_script", { code }), /more than it awaited/);
});

Deno.test("a plugin imports at most 200 files", async () => {
  await using bridge = await startWithPlugins({
    ...Object.fromEntries(numbered(200, (i) => [`_${i}.txt`, ""])),
    "many.ts": numbered(200, (i) => `import "./_${i}.txt";`).join("\n"),
  });
  assert.match(bridge.problems(), /many.ts.*imports over 200 files/);
});

Deno.test("a client's seventeenth script is refused, and holds up nobody else", async () => {
  const rules = [{ condition: "health < 30", action: "heal" }];
  await using bridge = await startWithPlugins(
    {
      "heal.ts": plugin('await game.order("say", { message: "healed" });'),
      "one.ts": plugin("return 1"),
    },
    { files: { "rules/mine.jsonc": { rules } } },
  );
  const puppet = addPuppet(bridge.core);
  const greedy = bridge.connect({ readOnly: true });
  const script = { code: "progress({}); await new Promise(() => {})" };
  for (let i = 0; i < 16; i++) {
    await new Promise((progress) => greedy.call("run_script", script, { whole: true, progress }));
  }
  assert.match(await greedy.fails("limit", "run_script", script), /16 plugins and scripts/);

  const others = [bridge, bridge.connect({ player: true }), bridge.connect({ readOnly: true })];
  const results = await Promise.all(
    others.map((it) => it.value("run_script", { code: "return 1" })),
  );
  assert.deepEqual(results.map(({ value }) => value), [1, 1, 1]);
  assert.equal(await others[1].value("one"), 1);
  // Again and again, since a rule does not act on stale state.
  await until(() => puppet.set({ health: 5 }) ?? puppet.sent.length, { seconds: 120 });
  assert.deepEqual(puppet.sent[0].parameters, { message: "healed" });
});

Deno.test("clients together have a limit, which binds neither the player nor a rule", () => {
  const busy = numbered(32, (i) => [Caller.agent(`client ${i}`)]);
  assert.throws(() => checkShare(Caller.agent("late"), [], busy), /AI clients have 32/);
  const rule = new Caller({ kind: "rule", name: "a", agent: "client 0", rights: ALL_RIGHTS });
  for (const caller of [Caller.player(), rule]) checkShare(caller, [], busy);
  checkShare(rule, numbered(64, () => busy[0][0]), []);
});

Deno.test("save_command keeps at most 500 commands", async () => {
  const files = Object.fromEntries(numbered(500, (i) => [`commands/saved/c${i}.ts`, plugin("")]));
  await using bridge = startBridge({ files });
  const draft = { name: "one_more", description: "a", code: "1" };
  assert.match(await bridge.fails("limit", "save_command", draft), /holds 500/);
});
