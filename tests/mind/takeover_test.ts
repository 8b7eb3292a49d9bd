import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { freePort, scratchHome } from "../support/home.ts";
import { startModel } from "../support/model.ts";
import { startMcp } from "../support/process.ts";
import { RawMod } from "../support/raw_mod.ts";
import { until } from "../support/time.ts";

Deno.test("of two processes only the host thinks, and the other carries on when it is killed", async () => {
  await using model = await startModel();
  const mind = { provider: "openai-compatible", url: model.url, model: "test-model" };
  using home = scratchHome({ "config.jsonc": { mind } });
  const port = freePort();
  await using host = await startMcp({ home, port });
  async function connectMod() {
    const mod = new RawMod(`http://127.0.0.1:${port}`);
    await until(() => mod.greet().then(() => true, () => false));
    return mod;
  }
  const stored = (name) => existsSync(join(home.path, "state", name));
  const conversationIsSaved = () =>
    stored("mind") &&
    [...Deno.readDirSync(join(home.path, "state/mind"))].some(({ name }) => name.endsWith(".json"));

  const never = model.replyLater();
  const mod = await connectMod();
  await using _second = await startMcp({ home, port });
  await mod.send("event", { name: "chat", data: { from: "sam", text: "are you there?" } });
  await model.next();
  await until(() => stored("mind_spending.json") && conversationIsSaved());
  assert.equal(model.requests.length, 1);

  Deno.kill(host.pid, "SIGKILL");
  await connectMod();
  assert.match((await model.next()).prompt, /NEW Player: "are you there\?"/);
  never("");
});
