import assert from "node:assert/strict";
import { checkMod } from "../../app/check_mod/mod.ts";
import { startDemoGame } from "../../bridge-plugin/typescript/demo/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { startFlawedMod } from "../support/flawed_mod.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { tagalong } from "../support/process.ts";

async function runAgainst(start, ...flags) {
  using home = scratchHome();
  const port = freePort();
  await using mod = start(`http://127.0.0.1:${port}`);
  return { mod, ...await tagalong(["check-mod", ...flags], { home, port }) };
}

/** The failures, one a line. */
async function failuresOf(flaws, options) {
  const findings = checkMod({ port: 0, changes: true, ...options });
  const [url] = (await findings.next()).value.text.match(/http:[/\d.:]+\d/);
  await using _ = flaws && startFlawedMod(url, flaws);
  return (await Array.fromAsync(findings)).filter(({ verdict }) => verdict === "fail")
    .map(({ subject, text }) => `${subject}: ${text}`).join("\n");
}

const declaring = (...actions) => ({ hello: { actions } });
const taking = (properties, required) => declaring({ name: "a", schema: { properties, required } });

const FLAWED = [
  [{}, /^$/],
  [{ query: { game: "" } }, /^requests: GET \/poll has no "game"/],
  [{ query: { ack: "" } }, /requests: GET \/poll has no whole number as "ack"/],
  [{ headers: { origin: "http://localhost" } }, /^requests: Send no Origin/],
  [{ hello: { name: "my game" } }, /^hello: .*\nmessages: .*hello: name: must be 1 to 64/],
  [{ hello: { state_names: [] } }, /^state: "health" is missing from "state_names"\.$/],
  [{ hello: { state: { health: "full" } } }, /^state: health: .*expected number.*$/],
  [taking({ n: { type: "int" } }), /^actions: The schema of a: properties.n.type: must be one.*$/],
  [taking({ n: {} }, ["m"]), /^actions: .*"m" is not a property$/],
  [taking({ n: { $ref: "#/no" } }), /^actions: .*points at nothing$/],
  [taking({ n: { pattern: "(" } }), /^actions: .*not a regular expression$/],
  [declaring({ name: "a" }, { name: "a" }), /^actions: a is declared twice\.$/],
  [declaring({ name: "say" }), /^shared actions: say must take "message".*$/],
  [declaring({ name: "screenshot" }), /^shared actions: screenshot lacks the flag read_only\.$/],
  [declaring({ name: "screenshot", read_only: true }), /^reads: The result of screenshot .*$/],
  [{ noHeartbeat: true }, /^heartbeat: POST once a second.*$/],
  [{ sameSeq: true }, /messages: .*"seq" that did not rise/],
  [{ ignoresUnknownAction: true }, /^unknown action: .* got no order_result\.$/],
  [{ ignoresType: true }, /^unknown type: It took the message for an order/],
  [{ answersEveryCancel: true }, /^late cancel: .*another result\.$/],
  [{ keepsDuplicates: true }, /^redelivery: An order ran twice.*$/],
  [{ dropsFailedPost: true }, /^failed POST: A result was lost.*$/],
  [{ renumbers: true }, /^failed POST: Its lines came back changed.*$/],
  [{ overlaps: true }, /requests: Two POSTs were in flight/],
  [{ keepsAck: true }, /^new epoch: .*Set it to 0 with each epoch\.$/],
  [{ obeysOldEpoch: true }, /^new epoch: It took an order from .* the old epoch.*$/],
  [{ hello: { running: [] } }, /^cancel: .*does not list the order for follow in "running"\.$/],
  [{ noProgress: true }, /^cancel: follow is standing, but sent no progress.*$/],
  [{ ignoresCancel: true }, /^cancel: follow ran on after a cancel.*$/],
];

// Side by side, since each spends its time waiting.
Deno.test("check-mod", { sanitizeOps: false, sanitizeResources: false }, async (t) => {
  const steps = {
    async "the demo game passes, and is changed only with --changes"() {
      const start = (url) => startDemoGame({ url });
      const [looked, changed] = await Promise.all([
        runAgainst(start),
        runAgainst(start, "--changes"),
      ]);
      assert.equal(looked.code, 0, looked.stdout + looked.stderr);
      assert.match(looked.stdout, /^note +cancel: .*--changes/m);
      assert.equal(looked.mod.world.companion, undefined);
      assert.equal(changed.code, 0, changed.stdout);
      assert.doesNotMatch(changed.stdout.replace(/.*\n/, ""), /^note/m);
    },
    async "a broken mod exits with 1, and neither a change nor a dangerous read is run"() {
      const flaws = declaring(
        { name: "follow", standing: true },
        { name: "jump", read_only: true },
        { name: "console", read_only: true, dangerous: true },
        { name: "look", read_only: true },
      );
      const { code, stdout, mod } = await runAgainst((url) => startFlawedMod(url, flaws));
      assert.equal(code, 1);
      assert.match(stdout, /^FAIL +shared actions: jump is a change/m);
      assert.deepEqual(mod.ran, ["look"]);
    },
    async "it gives up when no mod comes"() {
      assert.match(await failuresOf(undefined, { waitSeconds: 0 }), /^requests: None came/);
    },
    async "it says when a bridge holds the port"() {
      await using bridge = startBridge();
      const { code, stdout } = await tagalong(["check-mod"], bridge);
      assert.equal(code, 1);
      assert.match(stdout, /is taken.\n +Fix: Close Tagalong/);
    },
  };
  for (const [flaws, expected] of FLAWED) {
    steps[`a mod with the flaws ${JSON.stringify(flaws)}`] = async () =>
      assert.match(await failuresOf(flaws), expected);
  }
  const lax = { sanitizeOps: false, sanitizeResources: false, sanitizeExit: false };
  await Promise.all(Object.entries(steps).map(([name, fn]) => t.step({ name, fn, ...lax })));
});
