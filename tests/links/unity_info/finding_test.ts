import assert from "node:assert/strict";
import { startBridge } from "../../support/bridge.ts";
import { UnityMod } from "../../support/unity_mod.ts";

Deno.test("the tools that find a game work while none is connected, pinned or not", async () => {
  using a = new UnityMod({ product: "A" }), b = new UnityMod({ product: "B" });
  const games = { unity: { link: "unity-info", ports: [a.port, b.port] } };
  const tools = { pin: { unity: ["bridge_status"] } };
  await using bridge = startBridge({ files: { "config.jsonc": { games, tools } } });
  assert.ok((await bridge.connection.tools()).some(({ name }) => name === "bridge_status"));
  const { connected, reason } = await bridge.value("bridge_status");
  assert.equal(connected, false);
  assert.match(reason, /"A" on port .*"B" on port/);
  const { targets } = await bridge.value("list_bridge_targets");
  assert.deepEqual(targets.map(({ product_name }) => product_name), ["A", "B"]);
  await bridge.value("select_bridge_target", { port: b.port });
  assert.equal((await bridge.value("bridge_status")).ping.runtime.product_name, "B");
});
