// Lib.GAB ends the game when it cannot write a reply, so no socket may close while one is owed.
import assert from "node:assert/strict";
import { LIMITS } from "../../../lib/limits.ts";
import { dial, heldCall } from "../../support/dialling.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { spawnTagalong } from "../../support/process.ts";
import { startRimWorld } from "../../support/rimworld_mod.ts";
import { fakeClock, until } from "../../support/time.ts";

function holdReads(mod) {
  const read = heldCall();
  mod.behaviour["rimworld/list_zones"] = read.run;
  return read;
}

Deno.test("a read that times out or is cancelled keeps its connection until its reply", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: { ...mod.entry, timeout: 5 } });
  const read = holdReads(mod);
  using clock = fakeClock();
  const reading = bridge.fails("timeout", "rimworld_list_zones");
  await until(() => mod.calls.length === 1);
  await clock.tickAsync(5000);
  await reading;
  const cancel = new AbortController();
  const cancelled = bridge.call("rimworld_list_zones", {}, { signal: cancel.signal });
  await until(() => mod.calls.length === 2);
  cancel.abort();
  assert.equal((await cancelled).error.code, "cancelled");
  await bridge.value("rimworld_pause_game");
  assert.equal(mod.peers.size, 4, "events, two reads and a change");
  read.release();
  await bridge.value("rimworld_list_zones");
  assert.equal(mod.crashed, false);
});

Deno.test("a reply that is too large is read to its end, and the connection goes on", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  mod.behaviour["rimworld/list_zones"] = () => ({ text: "a".repeat(LIMITS.bodyBytes) });
  assert.match(await bridge.fails("limit", "rimworld_list_zones"), /over 16 MB/);
  await bridge.value("rimworld_list_letters");
  assert.deepEqual([mod.crashed, mod.peers.size], [false, 2]);
});

Deno.test("shutting down ends a running call at once, and then waits for its reply", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const read = holdReads(mod);
  const reading = bridge.fails("no_game", "rimworld_list_zones");
  await read.started;
  let closed = false;
  const closing = bridge.host.services.bridge.launcher.close().then(() => closed = true);
  await reading;
  await until(() => mod.peers.size === 1);
  assert.equal(closed, false);
  read.release();
  await closing;
  await until(() => mod.peers.size === 0);
  assert.equal(mod.crashed, false);
});

for (const tool of ["rimworld/list_zones", "rimworld/save_game"]) {
  Deno.test(`Ctrl+C during ${tool} says why Tagalong stays`, {
    ignore: Deno.build.os === "windows",
  }, async () => {
    await using mod = await startRimWorld();
    using home = scratchHome({ "config.jsonc": { games: { rim: mod.entry } } });
    const held = heldCall();
    mod.behaviour[tool] = held.run;
    const child = spawnTagalong(["call", tool], { home, port: freePort() });
    await child.stdin.close();
    await held.started;
    child.kill("SIGINT");
    let said = "";
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      if (/may crash the game/.test(said += text)) held.release();
    }
    await Promise.all([child.status, child.stdout.cancel()]);
    assert.equal(said.match(/may crash the game/g)?.length, 1);
    assert.equal(mod.crashed, false);
  });
}
