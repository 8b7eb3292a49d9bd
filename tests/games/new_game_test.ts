import { MOD_FILES } from "../../bridge-plugin/luanti/mod.ts";
import PAGE from "../../docs/new-game.md" with { type: "text" };
import { startBridge } from "../support/bridge.ts";
import { FLAT, startLuanti } from "../support/luanti.ts";
import { until } from "../support/time.ts";

Deno.test("the guide's Lua mod runs its first action and its first rule", async () => {
  const [, rules] = [...PAGE.matchAll(/```jsonc\n(.*?)```/gs)][1];
  await using bridge = startBridge({ files: { "rules/clock.jsonc": rules } });
  const settings = { ...FLAT, "secure.http_mods": "clock", "clock.url": bridge.url };
  await using _ = await startLuanti(bridge.url, settings, {
    "world/worldmods/clock/mod.conf": "name = clock",
    "world/worldmods/clock/init.lua": PAGE.match(/```lua\n(.*?)```/s)[1],
    "world/worldmods/clock/client.lua": MOD_FILES["client.lua"],
  });
  const game = await bridge.game("clock");
  await bridge.value("set_hour", { hour: 21 });
  await until(() => game.state.hour === 6);
});
