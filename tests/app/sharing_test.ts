import assert from "node:assert/strict";
import { VERSION } from "../../app/version.ts";
import { startBridge } from "../support/bridge.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { spawnTagalong, startMcp, tagalong } from "../support/process.ts";
import { RawMod } from "../support/raw_mod.ts";
import { until } from "../support/time.ts";

const HURT = { health: 10, max_health: 100, body: "companion" };
const HEAL = {
  name: "heal",
  condition: "health < 30%",
  action: "use_item",
  parameters: { item: "bandage" },
  cooldown: 600,
};

async function hostAmong(clients) {
  const { host_pid } = await clients[0].json("status", { all: true });
  return clients.find(({ pid }) => pid === host_pid);
}

const reconnect = (url) => until(() => RawMod.connect(url, { state: HURT }).catch(() => undefined));

Deno.test("three at once heal once, and a cooldown and a hold outlast each killed host", async () => {
  using home = scratchHome({ "rules/heal.jsonc": { rules: [HEAL] } });
  const port = freePort();
  const url = `http://127.0.0.1:${port}`;
  let clients = await Promise.all([1, 2, 3].map(() => startMcp({ home, port })));
  await using cleanup = new AsyncDisposableStack();
  for (const client of clients) cleanup.use(client);
  const tools = await clients[0].client.listTools();

  let mod = await RawMod.connect(url);
  await mod.send("state_update", { patch: HURT });
  const heal = await mod.take();
  assert.equal(heal.action, "use_item");
  await mod.finish(heal.id);
  await mod.send("state_update", {});
  assert.deepEqual(await mod.poll({ timeout: 0 }), []);

  async function killHost() {
    const host = await hostAmong(clients);
    clients = clients.filter((it) => it !== host);
    const inFlight = clients[0].call("screenshot", {});
    await mod.take();
    Deno.kill(host.pid, "SIGKILL");
    assert.match(
      (await inFlight).content[0].text,
      /^\[unknown_outcome\] screenshot .*hosted the games ended/,
    );
    mod = await reconnect(url);
    await mod.send("state_update", {});
    for (const ai of clients) {
      assert.deepEqual(await ai.client.listTools(), tools);
      assert.equal((await ai.json("get_game_state", {})).health, 10);
    }
    assert.deepEqual(await mod.poll({ timeout: 0 }), []);
  }

  await killHost();
  assert.match(await clients[0].text("get_contingency", {}), /cool/i);
  {
    using _alive = mod.staysAlive();
    assert.equal((await tagalong(["stop"], { home, port })).code, 0);
  }
  await killHost();
  assert.deepEqual((await clients[0].json("status", {})).rules_held_by, ["the player"]);
});

Deno.test("an attached process is read-only if told, and leaving withdraws only what waits", async () => {
  await using bridge = startBridge();
  const mod = await RawMod.connect(bridge.url);
  const { queue } = await bridge.game();
  using _alive = mod.staysAlive();
  await using reader = await startMcp({ ...bridge, args: ["--read-only"], revision: "2026" });
  assert.match((await reader.call("wait", {})).content[0].text, /^\[forbidden\]/);
  assert.equal((await reader.json("get_game_state", {})).health, 100);

  const leaver = await startMcp(bridge);
  const calls = Promise.allSettled([leaver.call("wait", {}), leaver.call("wait", {})]);
  await mod.take();
  await until(() => queue.orders.length === 2);
  await leaver.client.close();
  await calls;
  await until(() => queue.orders.length === 1);
  assert.deepEqual(await mod.poll({ timeout: 0 }), []);
});

Deno.test("a process ends when its pipes close or on a signal, having printed only JSON-RPC", async () => {
  const ways = [(child) => child.stdin.close()];
  // On Windows this would end the process by force. cli/lifetime_test.ts presses Ctrl+C there.
  if (Deno.build.os !== "windows") ways.push((child) => child.kill("SIGTERM"));
  for (const leave of ways) {
    using home = scratchHome();
    const port = freePort();
    await using child = spawnTagalong(["mcp"], { home, port });
    const mod = await reconnect(`http://127.0.0.1:${port}`);
    const poll = mod.poll().catch(() => {});
    await leave(child);
    const { code, stdout } = await child.output();
    assert.deepEqual([code, stdout.length], [0, 0]);
    await poll;
  }
});

Deno.test("the player's stop reaches a running host past a typo in config.jsonc", async () => {
  await using bridge = startBridge();
  bridge.home.write("config.jsonc", "{ oops");
  assert.equal((await tagalong(["stop"], bridge)).code, 0);
  assert.ok(bridge.core.holds.stopped());
});

Deno.test("attaching goes around a proxy that the environment names", async () => {
  await using bridge = startBridge();
  let proxied = 0;
  await using proxy = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(`${++proxied}`),
  );
  const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.addr.port}`, NO_PROXY: "" };
  assert.deepEqual([(await tagalong(["status"], { ...bridge, env })).code, proxied], [0, 0]);
});

Deno.test("another home folder is a clear error", async () => {
  await using bridge = startBridge();
  using home = scratchHome();
  const { code, stderr } = await tagalong(["mcp"], { home, port: bridge.port });
  assert.equal(code, 3);
  assert.match(stderr, /uses the home folder .*TAGALONG_HOME/);
});

Deno.test("another program, another version and an impostor are named, and are sent no secret", async () => {
  using home = scratchHome({ "state/token": "0123456789abcdef-secret" });
  const greeting = { name: "tagalong", version: VERSION, home: home.path, proof: "made up" };
  const owners = [
    [undefined, /held by another program/],
    [{ ...greeting, version: "0.0.1" }, /is version "0.0.1"/],
    [greeting, /cannot prove/],
  ];
  await Promise.all(owners.map(async ([says, message]) => {
    const received = [];
    await using owner = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
      received.push(request.url, ...request.headers.values());
      if (!says) return Response.json({ error: "not found" }, { status: 404 });
      const { socket, response } = Deno.upgradeWebSocket(request);
      socket.onopen = () => socket.send(JSON.stringify(says));
      socket.onmessage = ({ data }) => received.push(data);
      return response;
    });
    const { code, stderr } = await tagalong(["mcp"], { home, port: owner.addr.port });
    assert.equal(code, 3);
    assert.match(stderr, message);
    assert.doesNotMatch(received.join(), /secret/);
  }));
});
