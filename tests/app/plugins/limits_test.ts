import assert from "node:assert/strict";
import { startBridge } from "../../support/bridge.ts";
import { plugin, startWithPlugins } from "../../support/plugins.ts";
import { addPuppet } from "../../support/puppet.ts";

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

Deno.test("the seventeenth sandbox at once is refused", async () => {
  await using bridge = startBridge();
  const script = { code: "await new Promise(() => {})" };
  numbered(16, () => bridge.call("run_script", script, { whole: true }));
  assert.match(await bridge.fails("limit", "run_script", script), /16 plugins and scripts/);
});

Deno.test("save_command keeps at most 500 commands", async () => {
  const files = Object.fromEntries(numbered(500, (i) => [`commands/saved/c${i}.ts`, plugin("")]));
  await using bridge = startBridge({ files });
  const draft = { name: "one_more", description: "a", code: "1" };
  assert.match(await bridge.fails("limit", "save_command", draft), /holds 500/);
});
