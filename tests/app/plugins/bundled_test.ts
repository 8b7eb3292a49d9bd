import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { RUN_BUNDLE } from "../../../app/executable.ts";
import { bundle } from "../../../release/bundle.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { askingMcp, IDENTITY } from "../../support/process.ts";
import { RawMod } from "../../support/raw_mod.ts";
import { until } from "../../support/time.ts";

const manual = Deno.readTextFileSync(new URL("../../../docs/plugins.md", import.meta.url));
const examples = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map(([, text]) => text);

Deno.test("the manual's examples run from the bundle, in an awkward home folder", async () => {
  using home = scratchHome({}, "my home #1 100% 日本語 ");
  const program = join(home.path, "program", "main.js");
  await bundle("main.ts", dirname(program));
  const port = freePort();
  // An empty cache, so that no package can come from anywhere but the bundle.
  const env = {
    ...Deno.env.toObject(),
    DENO_DIR: join(home.path, "empty"),
    TAGALONG_HOME: home.path,
    TAGALONG_PORT: `${port}`,
  };
  const run = [...RUN_BUNDLE, program];
  async function shell(...args) {
    const command = new Deno.Command(Deno.execPath(), { args: [...run, ...args], env });
    const { success, stdout, stderr } = await command.output();
    assert.ok(success, new TextDecoder().decode(stderr));
    return new TextDecoder().decode(stdout);
  }
  const client = new Client(IDENTITY);
  let changed = false;
  client.fallbackNotificationHandler = ({ method }) => changed ||= method.endsWith("list_changed");
  await client.connect(
    new StdioClientTransport({ command: Deno.execPath(), args: [...run, "mcp"], env }),
  );
  await using ai = askingMcp(client, "2025");
  const mod = await RawMod.connect(`http://127.0.0.1:${port}`);
  async function obey(...actions) {
    for (const action of actions) {
      const order = await mod.take();
      assert.equal(order.action, action);
      await mod.finish(order.id);
    }
  }

  using _alive = mod.staysAlive();
  const [command, script] = examples("ts");
  await shell("new", "command", "patch_up");
  home.write("commands/patch_up.ts", command);
  await until(async () =>
    (await client.listTools()).tools.some(({ description }) => /healing item/.test(description))
  );
  assert.ok(changed);
  const [fromMcp] = await Promise.all([ai.json("patch_up", {}), obey("use_item", "say")]);
  assert.equal(fromMcp.health, 100);
  const [fromShell] = await Promise.all([shell("call", "patch_up"), obey("use_item", "say")]);
  assert.equal(JSON.parse(fromShell).health, 100);

  const pulse = (health) => mod.send("state_update", { patch: { health } });
  await pulse(90);
  const walk = ai.json("run_script", { code: script });
  await obey("move_to", "move_to", "move_to");
  assert.equal((await walk).value, 90);
  const denied = await ai.call("run_script", { code: 'await Deno.stat(".")' });
  assert.match(denied.content[0].text, /^\[forbidden\] Script line 1: Requires read access/);
  const mistyped = await ai.call("run_script", { code: "\nlet = = 1" });
  assert.match(mistyped.content[0].text, /Script line 2/);

  home.write("rules/mine.jsonc", examples("jsonc")[0]);
  await until(async () => /patch_up/.test(await ai.text("get_contingency", {})));
  await pulse(10);
  await obey("use_item", "say");
});
