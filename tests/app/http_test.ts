import { StreamableHTTPClientTransport as ModernTransport } from "@modelcontextprotocol/client";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import assert from "node:assert/strict";
import { request } from "node:http";
import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { askingMcp, newClient } from "../support/process.ts";
import { addPuppet } from "../support/puppet.ts";
import { until } from "../support/time.ts";
import { PICTURE } from "../support/pictures.ts";

/** `fetch` would not send these headers as they are. */
function statusOf(port, path, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    const sent = request(
      { host: "127.0.0.1", port, path, headers, method, agent: false },
      (response) => {
        resolve(response.statusCode);
        sent.destroy();
      },
    );
    sent.on("error", reject).flushHeaders();
  });
}

async function overHttp(url, token, revision) {
  const Transport = revision === "2025" ? LegacyTransport : ModernTransport;
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const transport = new Transport(new URL(`${url}/mcp`), { requestInit });
  const client = newClient(revision);
  await client.connect(transport);
  return { ...askingMcp(client, revision), transport };
}

Deno.test("web pages and foreign hosts are refused at every endpoint", async () => {
  await using bridge = startBridge();
  const pages = [
    { origin: "https://example.com" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
    { host: "example.com" },
  ];
  for (const path of ["/poll", "/message", "/health", "/mcp", "/attach", "/"]) {
    for (const headers of pages) {
      assert.equal(await statusOf(bridge.port, path, headers), 403, path);
    }
  }
  assert.equal(await statusOf(bridge.port, "/poll", { "sec-fetch-site": "none" }), 403);
  assert.equal(await statusOf(bridge.port, "/health", { host: `localhost:${bridge.port}` }), 200);
});

Deno.test("it answers on both loopback addresses and holds no other", async () => {
  await using bridge = startBridge();
  const canListen = (hostname, port) =>
    Promise.try(() => Deno.listen({ hostname, port }).close()).then(() => true, () => false);
  const hosts = await canListen("::1", 0) ? ["127.0.0.1", "[::1]"] : ["127.0.0.1"];
  for (const host of hosts) {
    const health = await (await fetch(`http://${host}:${bridge.port}/health`)).json();
    assert.deepEqual([health.status, health.connected], ["ok", false]);
  }
  if (Deno.build.os === "linux") assert.ok(await canListen("127.0.0.2", bridge.port));
});

Deno.test("an oversized or unmeasured body is refused before it is read", async () => {
  await using bridge = startBridge();
  const post = (headers) => statusOf(bridge.port, "/message", headers, "POST");
  assert.equal(await post({ "content-length": 17 * 1024 * 1024 }), 413);
  assert.equal(await post({ "transfer-encoding": "chunked" }), 411);
});

Deno.test("with `listen` set, every endpoint needs a token, and a mod's opens no other", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using bridge = startBridge({ files: { "config.jsonc": { listen: "127.0.0.2" } } });
  const token = Deno.readTextFileSync(join(bridge.home.path, "state", "game_token"));
  const bearer = { authorization: `Bearer ${token}` };
  for (const path of ["/poll", "/health", "/wrong/health", "/mcp"]) {
    assert.equal(await statusOf(bridge.port, path), 401);
  }
  assert.equal(await statusOf(bridge.port, "/health", bearer), 200);
  assert.equal(await statusOf(bridge.port, "/mcp", bearer), 401);
  assert.equal(
    (await (await fetch(`http://127.0.0.2:${bridge.port}/${token}/health`)).json()).status,
    "ok",
  );
});

for (const revision of ["2025", "2026"]) {
  Deno.test(`a ${revision} client needs the token, then orders and cancels over HTTP`, async () => {
    await using bridge = startBridge();
    const puppet = addPuppet(bridge.core);
    await assert.rejects(overHttp(bridge.url, "wrong", revision));
    const path = join(bridge.home.path, "state", "token");
    if (Deno.build.os !== "windows") assert.equal(Deno.statSync(path).mode & 0o777, 0o600);
    await using ai = await overHttp(bridge.url, Deno.readTextFileSync(path), revision);

    const shot = ai.call("screenshot", {});
    (await puppet.next()).finish({ image: { mime_type: "image/png", data: PICTURE } });
    assert.deepEqual((await shot).content[1], {
      type: "image",
      mimeType: "image/png",
      data: PICTURE,
    });

    const cancel = new AbortController();
    const wait = ai.call("wait", {}, { signal: cancel.signal });
    const { order } = await puppet.next();
    cancel.abort();
    await assert.rejects(wait);
    await until(() => order.status === "cancelled");

    const { resources } = await ai.client.listResources();
    assert.deepEqual(resources.map(({ name }) => name), ["state", "rules", "events"]);
    for (const { uri } of resources) await ai.client.readResource({ uri });
    const { contents } = await ai.client.readResource({ uri: "tagalong://state" });
    assert.equal(JSON.parse(contents[0].text).health, 100);
    const { messages } = await ai.client.getPrompt({ name: "play" });
    assert.match(messages[0].content.text, /create_ai_player/);
  });
}

Deno.test("over HTTP the token is the agent, and ending the session ends its lease", async () => {
  const agents = { north: { token: "north-0123456789ab", role: "faction_player" } };
  await using bridge = startBridge({ files: { "config.jsonc": { agents } }, agent: "north" });
  const { game } = addPuppet(bridge.core);
  await assert.rejects(overHttp(bridge.url, bridge.host.token, "2025"));
  await using ai = await overHttp(bridge.url, agents.north.token, "2025");
  assert.equal((await ai.json("run_command", { name: "whoami" })).name, "north");
  await ai.text("run_command", { name: "lease_game" });
  assert.ok(game.lease.holder);
  await ai.transport.terminateSession();
  assert.equal(game.lease.holder, undefined);
});
