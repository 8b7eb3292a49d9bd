import assert from "node:assert/strict";
import { join } from "node:path";
import { plugin, startWithPlugins } from "../../support/plugins.ts";
import { tagalong } from "../../support/process.ts";
import { addPuppet } from "../../support/puppet.ts";

const SCRIPT = `log("start");
await call("snap");
try { assert(args.ok, 'door <opens> & "shuts"\\u0001'); } catch {}
return 7;`;

async function record(report, ...words) {
  await using bridge = await startWithPlugins({
    "snap.ts": plugin('await call("screenshot"); assert(true, "true");'),
  }, { files: { "check.ts": `\ufeff${SCRIPT}` } });
  const puppet = addPuppet(bridge.core);
  puppet.game.addLog("info", "before");
  const path = (name) => join(bridge.home.path, name);
  const run = tagalong(["call", path("check.ts"), ...words, "--report", path(report)], bridge);
  const screenshot = await puppet.next();
  puppet.game.addLog("warning", "during");
  screenshot.finish({ image: { mime_type: "image/png", data: btoa("picture") } });
  const { code } = await run;
  assert.equal(Deno.readTextFileSync(path(`${report}.1.png`)), "picture");
  return { code, text: Deno.readTextFileSync(path(report)) };
}

Deno.test("a JSON report holds a run's steps, assertions, pictures and logs", async () => {
  const { code, text } = await record("out/run.json", '{"ok": true}');
  const { format, success, steps, logs, game_log } = JSON.parse(text);
  assert.deepEqual([code, format, success, logs], [0, 1, true, ["start"]]);
  assert.deepEqual(steps.map(({ kind }) => kind), ["step", "assertion", "step", "assertion"]);
  assert.deepEqual(steps[0].result, { image: "run.json.1.png" });
  assert.deepEqual(game_log.map(({ message }) => message), ["during"]);
});

Deno.test("a failed assertion fails a JUnit report, even when the script catches it", async () => {
  const { code, text } = await record("run.XML");
  assert.equal(code, 1);
  assert.match(text, /<testsuite name=".*check.ts" tests="3" failures="1" errors="0"/);
  assert.match(text, /<testcase [^>]* name="true">/);
  assert.match(
    text,
    /<failure message="Assertion failed: door &lt;opens&gt; &amp; &quot;shuts&quot;\ufffd"/,
  );
  assert.match(text, /game warning: during\n\[\[ATTACHMENT\|.*run.XML.1.png\]\]/);
});

Deno.test("a run that cannot start replaces an older report", async () => {
  await using bridge = await startWithPlugins({}, { files: { "run.xml": "passed" } });
  const report = join(bridge.home.path, "run.xml");
  assert.equal((await tagalong(["call", "gone.ts", "--report", report], bridge)).code, 2);
  assert.match(Deno.readTextFileSync(report), /errors="1"[^]*<error type="bad_file"/);
});
