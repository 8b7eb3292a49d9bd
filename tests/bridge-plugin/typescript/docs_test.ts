import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import PAGE from "../../../docs/new-game.md" with { type: "text" };
import { startBridge } from "../../support/bridge.ts";
import { tagalong } from "../../support/process.ts";
import { until } from "../../support/time.ts";

const ROOT = new URL("../../../", import.meta.url);
const example = (language) => PAGE.match(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"))[1];

Deno.test("the guide's TypeScript game runs its first action and its first rule", async () => {
  await using bridge = startBridge();
  const source = example("ts").replace('"./', `"${ROOT}`).replace(/http:[/\d.:]+/, bridge.url);
  assert.ok(source.includes(bridge.url));
  bridge.home.write("my_game.ts", source);
  const config = fileURLToPath(new URL("deno.json", ROOT));
  const args = ["run", "--allow-net", "--config", config, join(bridge.home.path, "my_game.ts")];
  const env = { ...Deno.env.toObject(), NO_PROXY: "127.0.0.1" };
  const child = spawn(Deno.execPath(), args, { env, stdio: "inherit" });
  const exited = once(child, "exit");
  await using _ = { [Symbol.asyncDispose]: () => (child.kill(), exited) };
  await bridge.game("my-game");

  const { stdout } = await tagalong(["call", "heal", "amount=20"], bridge);
  assert.match(stdout, /"health"/);
  bridge.home.write("rules/my-game.jsonc", example("jsonc"));
  await until(async () => {
    const { entries } = await bridge.value("get_journal");
    return entries.filter((it) => it.action === "heal" && it.status === "done").length > 1;
  });
});
