import assert from "node:assert/strict";
import { MOD_FILES } from "../../bridge-plugin/luanti/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { cuttingProxy } from "../support/cutting_proxy.ts";
import { FLAT, startLuanti } from "../support/luanti.ts";
import { until } from "../support/time.ts";

const CLOCK = `local client_for = dofile(minetest.get_modpath("clock") .. "/client.lua")

client_for({
	http = minetest.request_http_api(),
	url = minetest.settings:get("clock.url"),
	name = "clock",
	state_names = { "hour" },
	state = function() return { hour = math.floor(minetest.get_timeofday() * 24) } end,
	actions = {
		set_hour = {
			description = "Set the time of day.",
			parameters = { hour = { type = "integer", minimum = 0, maximum = 23 } },
			required = { "hour" },
			run = function(parameters) minetest.set_timeofday((parameters.hour + 0.5) / 24) end,
		},
	},
})
`;

/** A server where only a mod named clock, made of `init` and client.lua, may connect. */
function startClock(url, init) {
  return startLuanti(url, { ...FLAT, "secure.http_mods": "clock", "clock.url": url }, {
    "world/worldmods/clock/mod.conf": "name = clock",
    "world/worldmods/clock/init.lua": init,
    "world/worldmods/clock/client.lua": MOD_FILES["client.lua"],
  });
}

Deno.test("Luanti: a result that cannot be sent fails its order, and no other", async () => {
  await using bridge = startBridge();
  const actions = `actions = {
    huge = { run = function() return ("x"):rep(4 * 1024 * 1024) end },
    odd = { run = function() return ItemStack("") end },`;
  await using _luanti = await startClock(bridge.url, CLOCK.replace("actions = {", actions));
  await bridge.game("clock");
  assert.match(await bridge.fails("game_refused", "huge"), /over 4 MiB/);
  assert.match(await bridge.fails("game_refused", "odd"), /Cannot send the result/);
  await bridge.value("set_hour", { hour: 3 });
});

Deno.test("Luanti: client.lua works alone in another mod", async () => {
  await using bridge = startBridge();
  await using luanti = await startClock(bridge.url, CLOCK);
  await bridge.game("clock");
  await bridge.value("set_hour", { hour: 21 });
  assert.deepEqual(await bridge.value("get_game_state"), { hour: 21 });
  assert.match(luanti.log(), /add tagalong to the setting secure.http_mods/);
  await luanti.stop();
  await until(() => !bridge.core.games.all.length);
});

Deno.test("Luanti: over a connection cut at random, 1,000 orders each run once", async () => {
  await using bridge = startBridge();
  using proxy = await cuttingProxy(bridge.port, { chance: 0.1 });
  await using luanti = await startLuanti(proxy.url, { ...FLAT, dedicated_server_step: 0.01 });
  await bridge.game();
  const messages = Array.from({ length: 1000 }, (_, i) => `line ${i}`);
  const unsaid = messages.values();
  await Promise.all(Array.from({ length: 5 }, async () => {
    for (const message of unsaid) await bridge.value("say", { message });
  }));
  const said = await luanti.lua("return said");
  assert.deepEqual(said.sort(), messages.map((it) => `<Tagalong> ${it}`).sort());
  assert.ok(proxy.cuts > 30, `only ${proxy.cuts} cuts`);
});

Deno.test("Luanti: a world keeps its identity, and declares its items and events", async () => {
  await using bridge = startBridge();
  await using luanti = await startLuanti(bridge.url);
  const { identity, items, events } = await bridge.game();
  assert.notEqual(identity, "luanti");
  assert.ok([...items].includes("default:apple") && [...events].includes("interrupt:died"));
  await luanti.stop();
  await until(() => !bridge.core.games.all.length);
  await luanti.start();
  assert.equal((await bridge.game()).identity, identity);
});

Deno.test("Luanti: a proxy that would capture the mod's requests is named", async () => {
  await using bridge = startBridge();
  await using luanti = await startLuanti(bridge.url);
  const under = (variables) =>
    luanti.lua(`local variables = ${variables}
      local scope = { os = { getenv = function(name) return variables[name] end } }
      local file = loadstring([==[${MOD_FILES["proxy.lua"]}]==])
      return { setfenv(file, setmetatable(scope, { __index = _G }))()("http://127.0.0.1:1") }`);
  assert.match((await under(`{ http_proxy = "p" }`))[1], /http_proxy.*127.0.0.1.*no_proxy/);
  assert.deepEqual(await under(`{ ALL_PROXY = "p", no_proxy = "a, 127.0.0.1" }`), [
    "http://127.0.0.1:1",
  ]);
  assert.deepEqual(await under(`{ http_proxy = "p", NO_PROXY = "localhost" }`), [
    "http://localhost:1",
  ]);
});
