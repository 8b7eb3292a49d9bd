import { InMemoryTransport, Server } from "@modelcontextprotocol/server";
import assert from "node:assert/strict";
import { addPrompts } from "../../app/mcp/prompts.ts";
import { addResources } from "../../app/mcp/resources.ts";
import { startBridge } from "../support/bridge.ts";
import { dial } from "../support/dialling.ts";
import { startGabpMod } from "../support/gabp_mod.ts";
import { GodotToolkit } from "../support/godot_toolkit.ts";
import { newClient } from "../support/process.ts";

async function clientOf({ connection }) {
  const capabilities = { resources: {}, prompts: {} };
  const server = new Server({ name: "test", version: "1" }, { capabilities });
  addResources(server, connection);
  addPrompts(server, connection);
  const [near, far] = InMemoryTransport.createLinkedPair(), client = newClient("2025");
  await server.connect(far);
  await client.connect(near);
  return client;
}

const promptsOf = async (client) => (await client.listPrompts()).prompts.map(({ name }) => name);

Deno.test("Godot's resources and prompts are offered only where it is set up", async () => {
  await using plain = startBridge();
  assert.deepEqual(await promptsOf(await clientOf(plain)), ["play"]);

  await using godot = new GodotToolkit();
  await using bridge = await dial({ editor: godot.entry });
  const client = await clientOf(bridge.connect({ readOnly: true }));
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  const { resourceTemplates } = await client.listResourceTemplates();
  assert.deepEqual(resourceTemplates.map(({ name }) => name), ["scene", "script"]);
  const { resources } = await client.listResources();
  assert.deepEqual(resources.slice(3).map(({ uri }) => uri), [
    "godot://project/info",
    "godot://roots",
  ]);
  assert.equal(JSON.parse(await read("godot://project/info")).godot_version, "4.6.3");
  assert.match(JSON.parse(await read("godot://roots")).roots[0].uri, /^file:.*game$/);
  assert.equal(
    JSON.parse(await read("godot://scene/res://a%20b.tscn")).tree.name,
    "res://a b.tscn",
  );
  const percent = await read("godot://scene/res://é%20#1 50%de 5%.tscn");
  assert.equal(JSON.parse(percent).tree.name, "res://é #1 50%de 5%.tscn");
  assert.match(await read("godot://script/a.gd"), /^print/);
  await assert.rejects(read("godot://other"), /not found/i);

  assert.deepEqual(await promptsOf(client), ["play", "debug-scene", "write-test"]);
  const ask = (args) => client.getPrompt({ name: "write-test", arguments: args });
  const { messages } = await ask({ file_path: "res://a.gd", framework: "GdUnit4" });
  assert.match(messages[0].content.text, /"res:\/\/a.gd".*GdUnitTestSuite/);
  await assert.rejects(ask({}), /needs file_path/);
  await assert.rejects(ask({ file_path: "a", framework: "x" }), /gut or gdunit4/);
});

Deno.test("a GABP mod's resources are MCP resources", async () => {
  const uri = "gabp://game/map";
  const methods = {
    "resources/list": () => ({ resources: [{ uri, name: "Map" }, { name: "no address" }] }),
    "resources/read": () => ({ content: "AQI=", encoding: "base64", mimeType: "a/b" }),
  };
  await using mod = await startGabpMod({ methods, strict: true });
  await using bridge = await dial({ game: mod.entry });
  const client = await clientOf(bridge);
  assert.deepEqual((await client.listResources()).resources.slice(3), [{ uri, name: "Map" }]);
  const { contents } = await client.readResource({ uri });
  assert.deepEqual(contents, [{ uri, mimeType: "a/b", blob: "AQI=" }]);
});
