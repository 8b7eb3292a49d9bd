// Each flood is larger than the host's heap, so whatever it keeps without a bound ends it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { attach } from "../../app/host/connection/attach.ts";
import { LIMITS } from "../../lib/limits.ts";
import { openSession } from "../bench/driver.ts";
import { asking, startBridge } from "../support/bridge.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { spawnTagalong } from "../support/process.ts";
import { RawMod } from "../support/raw_mod.ts";
import { fakeClock, until } from "../support/time.ts";

const HEAP_MEGABYTES = 96;
const MEGABYTE = "x".repeat(2 ** 20);
const FLOOD = 120;

async function cappedHost() {
  const home = scratchHome();
  const port = freePort();
  const env = { DENO_V8_FLAGS: `--max-old-space-size=${HEAP_MEGABYTES}` };
  const child = spawnTagalong(["mcp"], { home, port, env });
  const connection = await until(() => attach({ home: home.path, port }, {}));
  return {
    ...asking(connection),
    child,
    url: `http://127.0.0.1:${port}`,
    async [Symbol.asyncDispose]() {
      connection.close();
      await child.stdin.close().catch(() => {});
      await child.output();
      home[Symbol.dispose]();
    },
  };
}

Deno.test("what a game floods the host with is not kept whole", async (t) => {
  await using host = await cappedHost();
  async function flood(name, send) {
    await t.step(name, async () => {
      const mod = await RawMod.connect(host.url);
      for (let n = 0; n < FLOOD; n++) await send(mod, n);
      await mod.send("bye");
      assert.deepEqual((await host.value("status")).games, []);
    });
  }
  await flood("log lines", (mod) => mod.send("log", { level: "info", message: MEGABYTE }));
  await flood("events", (mod) => mod.send("event", { name: "big", data: { text: MEGABYTE } }));
  await flood("state", (mod, n) => mod.send("state_update", { patch: { [`k${n}`]: MEGABYTE } }));
  await flood("parameters and refusals, in the journal", async (mod) => {
    const refused = host.fails("game_refused", "use_item", { item: MEGABYTE });
    const { id } = await mod.take();
    await mod.send("order_result", { id, success: false, error: MEGABYTE });
    await refused;
  });
});

Deno.test("a long log line or event keeps its start, and a deep message is skipped", async () => {
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  await mod.send("log", { level: "info", message: MEGABYTE });
  await mod.send("event", { name: "big", data: { text: MEGABYTE } });
  assert.match((await bridge.value("get_log")).entries.at(-1).message, /^x{2000}…$/);
  assert.match((await bridge.value("get_events")).entries.at(-1).data.cut, /^\{"text":"x{1991}…$/);
  const deep = JSON.parse("[".repeat(40) + "]".repeat(40));
  assert.match((await mod.send("state_update", { patch: { deep } })).skipped[0], /over 32 deep/);
});

Deno.test("state that is replaced, however often, never meets the limit", async () => {
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  const game = await bridge.game();
  for (let n = 0; n < 40; n++) await mod.send("state_update", { patch: { map: MEGABYTE } });
  assert.equal(game.status, "ready");
});

Deno.test("many small changes to a wide state cost no more than their number", async () => {
  await using bridge = startBridge();
  const keys = Array.from({ length: 50_000 }, (_, n) => `k${n}`);
  const mod = await RawMod.connect(bridge.url, {
    state: { health: 1, blocks: Object.fromEntries(keys.map((key) => [key, 1])) },
  });
  await mod.send("state_update", { remove: keys.map((key) => `blocks.${key}`) });
  assert.deepEqual((await bridge.game()).state, { health: 1, blocks: {} });
});

Deno.test("deep or wide arguments are refused", async () => {
  await using host = await cappedHost();
  const deep = JSON.parse("[".repeat(1000) + "]".repeat(1000));
  assert.match(await host.fails("bad_arguments", "say", { message: deep }), /nested more than 32/);
  const wide = Object.fromEntries(Array.from({ length: 300_000 }, (_, n) => [`key${n}`, 1]));
  assert.match(await host.fails("bad_arguments", "say", wide), /over 1000 keys/);
  const rules = Array(300_000).fill({});
  assert.match(await host.fails("bad_arguments", "set_contingency", { rules }), /rules/);
});

Deno.test("an attached process's oversized call is refused, and its connection lasts", async () => {
  await using host = await cappedHost();
  for (const megabytes of [17, 70]) {
    await host.fails("limit", "say", { message: MEGABYTE.repeat(megabytes) });
  }
  await host.value("status");
});

Deno.test("a stdio line without end closes the process, with the reason", async () => {
  using home = scratchHome();
  const child = spawnTagalong(["mcp"], { home, port: 0 });
  const input = child.stdin.getWriter();
  input.write(new TextEncoder().encode(MEGABYTE.repeat(11))).catch(() => {});
  let output;
  child.output().then((it) => output = it);
  await until(() => output).finally(() => output ?? child.kill("SIGKILL"));
  await input.close().catch(() => {});
  assert.match(new TextDecoder().decode(output.stderr), /10485760/);
});

Deno.test("the sixty-fifth mod at once is turned away, until a silent one has gone", async () => {
  await using bridge = startBridge();
  using clock = fakeClock();
  async function knock(n) {
    const response = await fetch(`${bridge.url}/poll?game=${n}`);
    await response.body.cancel();
    return response.status;
  }
  for (let n = 0; n < 64; n++) assert.equal(await knock(n), 200);
  assert.equal(await knock(64), 503);
  await clock.tickAsync(7000);
  assert.equal(await knock(64), 200);
});

Deno.test("a config file that is too long or too deep is refused by name", () => {
  for (const text of [" ".repeat(LIMITS.fileLength + 1), "[".repeat(LIMITS.fileLength)]) {
    using home = scratchHome({ "config.jsonc": text });
    assert.throws(
      () => startBridge({ home }),
      ({ code, message }) => code === "bad_file" && message.startsWith(join(home.path, "config")),
    );
  }
});

Deno.test("an agent's sixty-fifth HTTP session ends the one that was longest unused", async () => {
  await using bridge = startBridge();
  const open = () => openSession(bridge.url, bridge.host.token);
  const [used, unused] = [await open(), await open()];
  await used.call("status");
  for (let n = 2; n < 65; n++) await open();
  await used.call("status");
  await assert.rejects(unused.call("status"));
});
