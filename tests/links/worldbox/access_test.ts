import assert from "node:assert/strict";
import { startBridge } from "../../support/bridge.ts";
import { dial, problem } from "../../support/dialling.ts";
import { startWorldBox } from "../../support/worldbox_mod.ts";

const agents = [
  { id: "north", token: "north-token", role: "faction_player" },
  { id: "south", token: "south-token", role: "faction_player" },
  { id: "zeus", token: "zeus-token" },
];

const config = {
  agents: Object.fromEntries(
    ["north", "bob", "eve"].map((name) => [name, { token: name.repeat(8), role: "god" }]),
  ),
};

const whoIs = async (asker) => (await asker.value("worldbox_whoami")).agent_id;

Deno.test("each agent acts with its own token, and none with the player's", async () => {
  await using mod = await startWorldBox({ agents });
  const entry = { ...mod.entry, tokens: { bob: "south-token" } };
  await using bridge = await dial({ box: entry }, { config, agent: "north" });
  assert.equal(await whoIs(bridge), "north");
  assert.equal(await whoIs(bridge.connect({ agent: "bob" })), "south");
  assert.equal(await whoIs(bridge.connect({ player: true })), "zeus");
  const refusal = await bridge.connect({ agent: "eve" }).fails("forbidden", "worldbox_whoami");
  assert.match(refusal, /"tokens": {"eve"/);
});

Deno.test("the only agent acts with a token that the player gave, never one found", async () => {
  await using mod = await startWorldBox({ agents });
  await using given = await dial({ box: { ...mod.entry, token: "south-token" } });
  assert.equal(await whoIs(given), "south");
  await using found = await dial({ box: mod.entry });
  await found.fails("forbidden", "worldbox_whoami");
});

Deno.test("an agents file that the mod rejected is ignored", async () => {
  await using mod = await startWorldBox({ agents, agentsFileRejected: true });
  await using bridge = await dial({ box: mod.entry }, { config, agent: "north" });
  assert.equal(await whoIs(bridge), "legacy");
});

Deno.test("status names a wrong token and a wrong folder", async () => {
  await using mod = await startWorldBox();
  const games = { a: { ...mod.entry, token: "no" }, b: { ...mod.entry, folder: `${mod.folder}x` } };
  await using bridge = startBridge({ files: { "config.jsonc": { games } } });
  await problem(bridge, /^a .*refused the token/);
  await problem(bridge, /^b .*no BepInEx.config.WorldBoxBridge.cfg in/);
});
