// Each of these was once a fault, found by the fault test or by reading.
import assert from "node:assert/strict";
import { mock } from "node:test";
import { attach } from "../../app/host/connection/attach.ts";
import { openConnection } from "../../app/faces.ts";
import { within } from "../../lib/async.ts";
import { startBridge } from "../support/bridge.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { IDENTITY, spawnTagalong } from "../support/process.ts";
import { addPuppet } from "../support/puppet.ts";
import { RawMod } from "../support/raw_mod.ts";
import { fakeClock, until } from "../support/time.ts";

const INITIALIZE = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: IDENTITY };

Deno.test("while its game is away, an action is not taken for a mistyped command", async () => {
  await using bridge = startBridge();
  const { game } = addPuppet(bridge.core);
  await bridge.value("get_game_state");
  game.leave("it crashed");
  assert.match(await bridge.fails("no_game", "walk"), /"puppet" is not connected/);
});

Deno.test("a hello after a bye leaves no game that nothing can end", async () => {
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  await mod.post(`${mod.line("bye")}\n${mod.line("hello", { protocol: 1, name: "ghost" })}`);
  assert.deepEqual((await bridge.value("status")).games, []);
});

Deno.test("a taken-over order that ends while it waits its turn does not block the queue", async () => {
  await using bridge = startBridge();
  const running = ["a", "b"].map((id) => ({ id, action: "use_item" }));
  const mod = await RawMod.connect(bridge.url, { running });
  const { queue } = await bridge.game();
  await mod.finish("b");
  await mod.finish("a");
  await until(() => queue.orders.length === 0);
});

Deno.test("a stop reaches the order of a game that was out of reach at the time", async () => {
  await using bridge = startBridge();
  await bridge.connect({ player: true }).value("stop");
  const mod = await RawMod.connect(bridge.url, { running: [{ id: "old", action: "follow" }] });
  const [{ type, data }] = await mod.poll({ timeout: 0 });
  assert.deepEqual([type, data], ["cancel", { id: "old" }]);
});

Deno.test("a game that crashed with no poll open takes back its name too", async () => {
  await using bridge = startBridge();
  using clock = fakeClock();
  await RawMod.connect(bridge.url);
  await clock.tickAsync(2000);
  await RawMod.connect(bridge.url);
  assert.deepEqual((await bridge.value("status")).games.map(({ name }) => name), ["raw"]);
});

Deno.test("a listener that throws costs no order its end, nor the next its turn", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  bridge.core.games.journal.added.add(() => {
    throw new Error("a broken listener");
  });
  const reported = [];
  const report = (event) => reported.push(event.preventDefault());
  for (const type of ["error", "unhandledrejection"]) addEventListener(type, report);
  const calls = [bridge.value("wait", { seconds: 1 }), bridge.value("wait", { seconds: 2 })];
  (await puppet.next()).finish();
  (await puppet.next()).finish();
  await Promise.all(calls);
  await until(() => reported.length === 2);
  for (const type of ["error", "unhandledrejection"]) removeEventListener(type, report);
});

Deno.test("a client that stops reading does not hold up its host", async () => {
  using home = scratchHome();
  const port = freePort();
  const child = spawnTagalong(["mcp"], { home, port });
  const other = await until(() => attach({ home: home.path, port }, {}));
  const requests = [
    { method: "initialize", params: INITIALIZE },
    ...Array(100).fill({ method: "tools/list" }),
    { method: "tools/call", params: { name: "stop", arguments: { hold_rules: true } } },
  ].map((request, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`);
  const input = child.stdin.getWriter();
  try {
    await input.write(new TextEncoder().encode(requests.join("")));
    await until(async () => (await within(5000, other.call("status")))?.text.includes("held_by"));
  } finally {
    child.kill("SIGKILL");
    await child.output();
  }
});

Deno.test("a takeover that a damaged file prevents happens once it is mended", async () => {
  using home = scratchHome();
  await using first = startBridge({ home });
  const second = await openConnection({}, { place: { home: home.path, port: first.port } });
  const complaint = mock.method(console, "error", () => {});
  try {
    home.write("state/holds.json", "{ oops");
    await first.host.close();
    await until(() => complaint.mock.callCount());
    home.write("state/holds.json", { format: 2 });
    await until(() => second.host);
  } finally {
    complaint.mock.restore();
    await second.close();
  }
});
