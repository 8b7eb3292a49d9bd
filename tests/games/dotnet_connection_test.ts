import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { startBridge } from "../support/bridge.ts";
import { cuttingProxy } from "../support/cutting_proxy.ts";
import { dotnetBuild, HOST, LIBRARY, startMono } from "../support/dotnet.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { until } from "../support/time.ts";

await dotnetBuild();

Deno.test("C# library: of 1,000 orders over a connection that is cut, each runs once", async () => {
  await using bridge = startBridge();
  using proxy = await cuttingProxy(bridge.port, { seed: 6, chance: 0.05 });
  await using _ = startMono(new URL(proxy.url).port);
  await bridge.game("arena");
  const numbers = Array.from({ length: 1000 }, (_, i) => i);
  for (const number of numbers) assert.equal(await bridge.value("tally", { number }), number);
  assert.deepEqual((await bridge.value("notes")).tallies, numbers);
  assert.ok(proxy.cuts > 100, `only ${proxy.cuts} cuts`);
});

Deno.test("C# library: a new host gets the state and the running order", async () => {
  const port = freePort();
  await using _ = startMono(port);
  {
    await using first = startBridge({ port });
    const game = await first.game("arena");
    await first.value("set_health", { value: 41.5 });
    first.call("wait_at", { gate: "a" });
    await until(() => game.queue.orders.length);
    await first.value("notes");
  }
  await using second = startBridge({ port });
  const game = await second.game("arena");
  assert.equal(game.state.health, 41.5);
  const [{ orders }] = (await second.value("status")).games;
  assert.deepEqual(orders.map((it) => it.action), ["wait_at"]);
  await second.value("open", { gate: "a" });
  assert.equal(await second.value("tally", { number: 1 }), 1);
  const { entries } = await second.value("get_journal");
  assert.equal(entries.find((it) => it.action === "wait_at").status, "done");
  assert.equal(game.state.cleanups, 1);
});

Deno.test("C# library: events wait for the bridge, and those past the limit are counted", async () => {
  await using bridge = startBridge();
  await using _ = startMono(bridge.port, { env: { EARLY_EVENTS: "10005" } });
  await bridge.game("arena");
  const warning = await until(async () => (await bridge.value("get_log")).entries[0]);
  assert.match(warning.message, /^5 events and log lines were dropped/);
  assert.deepEqual((await bridge.value("get_events")).entries.at(-1).data, { i: 9999 });
});

Deno.test("C# library: both builds run beside a game's own old Json.NET", async () => {
  await dotnetBuild(LIBRARY);
  for (const target of ["net462", "netstandard2.0"]) {
    using folder = scratchHome();
    cpSync(HOST, folder.path, { recursive: true });
    cpSync(`${LIBRARY}/bin/Release/${target}/Tagalong.dll`, `${folder.path}/Tagalong.dll`);
    await using bridge = startBridge();
    await using _ = startMono(bridge.port, { folder: folder.path });
    await bridge.game("arena");
    assert.equal((await bridge.value("echo", { text: "", ratio: 1e20 })).ratio, 1e20);
    const loaded = await bridge.value("assemblies");
    const expected =
      /^(Host|Tagalong|Newtonsoft.Json|netstandard|mscorlib|System(.Core|.Configuration|.Xml)?) /;
    assert.deepEqual(loaded.filter((it) => !expected.test(it)), []);
  }
});

Deno.test("C# library: a game that never calls Dispose still exits, and says goodbye", async () => {
  await using bridge = startBridge();
  await using mono = startMono(bridge.port, { env: { DISPOSE: "0" } });
  await bridge.game("arena");
  assert.equal((await mono.quit()).code, 0);
  await until(() => !bridge.core.games.all.length, { seconds: 4 });
});
