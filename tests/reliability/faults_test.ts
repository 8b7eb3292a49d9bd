import assert from "node:assert/strict";
import { isTruthful } from "./rig/ledger.ts";
import { runTrial } from "./rig/trial.ts";

Deno.test({
  name: "under every fault, no order runs twice and each outcome is true",
  ignore: Deno.build.os !== "linux",
  async fn() {
    // With no number of orders to reach, each fault is dealt once.
    await runTrial({ seed: 1, orders: 0, pauseMs: 50, mischief: 0.02 });
  },
});

Deno.test("the ledger catches a second run and a false outcome", () => {
  assert.ok(!isTruthful("unknown", ["began", "done", "began", "done"], { resumable: true }));
  assert.ok(!isTruthful("done", ["began", "cancelled", "began", "done"]));
  assert.ok(isTruthful("done", ["began", "cancelled", "began", "done"], { resumable: true }));
  assert.ok(!isTruthful("cancelled", ["began", "done"]));
  assert.ok(!isTruthful("cancelled", ["began"]));
  assert.ok(!isTruthful("done", ["overlapped", "began", "done"]));
  assert.ok(!isTruthful("done", []));
});
