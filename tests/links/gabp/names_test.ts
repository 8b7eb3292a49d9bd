import assert from "node:assert/strict";
import { dial } from "../../support/dialling.ts";
import { libGabTool, startGabpMod } from "../../support/gabp_mod.ts";
import { startRimWorld } from "../../support/rimworld_mod.ts";
import { until } from "../../support/time.ts";

Deno.test("the mod's own spelling works in calls, pins, drops, watches and rules", async () => {
  await using mod = await startRimWorld();
  const watches = { mail: { action: "rimworld/list_letters", every: 0.05 } };
  const tools = {
    pin: { rimworld: ["rimworld/list_zones", "rimworld_list_zones"] },
    drop: { rimworld: ["rimworld/set_god_mode"] },
  };
  const rules = [{
    game: "rimworld",
    condition: "mail.totalCount > 0",
    action: "rimworld/pause_game",
  }];
  await using bridge = await dial({ rimworld: { ...mod.entry, watches } }, {
    config: { tools },
    files: { "rules/mail.jsonc": { rules } },
  });
  await bridge.value("run_command", { name: "rimworld/save_game" });
  const listed = (await bridge.connection.tools()).map(({ name }) => name);
  assert.deepEqual(listed.filter((it) => it.includes("zones")), ["rimworld_list_zones"]);
  await bridge.value("rimworld_list_zones");
  assert.doesNotMatch(await bridge.value("list_commands", { query: "god" }), /^rimworld_set_god/m);
  mod.colony.letters.push("Raid");
  await until(() => mod.colony.paused);
  assert.deepEqual(Object.values((await bridge.value("status")).problems ?? {}).flat(), []);
});

Deno.test("an id past 2^53 comes out, and goes back, exactly", async () => {
  const id = "90071992547409931";
  const parameters = {
    id: ["Int64", 0],
    small: ["Int32", 0],
    byte: ["Byte", 0],
    list: ["Int32[]", null],
  };
  const run = (args) => ({ id: args.id ?? JSON.rawJSON(id) });
  await using mod = await startGabpMod({ tools: [libGabTool("a/b", { parameters, run })] });
  await using bridge = await dial({ game: mod.entry });
  assert.deepEqual(await bridge.value("a_b"), { id });
  await bridge.value("a_b", { id });
  assert.equal(JSON.stringify(mod.calls[1].args), `{"id":${id}}`);
  assert.match(await bridge.fails("bad_arguments", "a_b", { small: id }), /32-bit/);
  const tooWide = [{ id: "9223372036854775808" }, { id: "-9223372036854775809" }, {
    list: [1, 2 ** 31],
  }];
  for (const args of [...tooWide, { byte: 256 }, { byte: -1 }]) {
    assert.match(await bridge.fails("bad_arguments", "a_b", args), /does not fit/);
  }
  await bridge.value("a_b", { id: "-9223372036854775808", byte: 255 });
  assert.equal(mod.calls.length, 3);
});

Deno.test("resources and state are actions, in a mod that says it has them", async () => {
  const methods = {
    "resources/list": () => ({ resources: [{ uri: "gabp://game/map", name: "Map" }] }),
    "resources/read": ({ uri }) => ({ content: `of ${uri}` }),
    "state/set": ({ updates }) => ({ applied: updates }),
  };
  await using mod = await startGabpMod({ methods, strict: true });
  await using bridge = await dial({ game: mod.entry });
  const observer = bridge.connect({ readOnly: true });
  const { resources: [{ uri }] } = await observer.value("gabp_list_resources");
  assert.deepEqual(await observer.value("gabp_read_resource", { uri }), { content: `of ${uri}` });
  const updates = { day: 2 };
  await observer.fails("forbidden", "gabp_set_state", { updates });
  assert.deepEqual(await bridge.value("gabp_set_state", { updates }), { applied: updates });
  await bridge.fails("unknown_command", "gabp_get_state");
});

Deno.test("the mod's own spelling works in allow, an agent's commands and list_commands", async () => {
  await using mod = await startRimWorld();
  const agents = {
    ai: { token: "ai-0123456789abcdef", role: "god", commands: ["rimbridge/run_lua"] },
  };
  const config = { allow: ["rimbridge/run_lua"], agents };
  await using bridge = await dial({ rimworld: mod.entry }, { config, agent: "ai" });
  await bridge.value("rimbridge_run_lua");
  await bridge.fails("forbidden", "rimworld/pause_game");
  const [{ name }] = await bridge.value("list_commands", { query: "rimbridge/run_lua" });
  assert.equal(name, "rimbridge_run_lua");
});
