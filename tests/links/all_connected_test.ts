import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { dial } from "../support/dialling.ts";
import { GodotToolkit } from "../support/godot_toolkit.ts";
import { startRimWorld } from "../support/rimworld_mod.ts";
import { until } from "../support/time.ts";
import { UnityMod } from "../support/unity_mod.ts";
import { startWorldBox } from "../support/worldbox_mod.ts";

Deno.test("with all four links connected", async (t) => {
  await using rim = await startRimWorld();
  await using box = await startWorldBox();
  using unity = new UnityMod();
  await using godot = new GodotToolkit();
  const games = { rim: rim.entry, box: box.entry, unity: unity.entry, godot: godot.entry };
  await using bridge = await dial(games);

  await t.step("the tool list is the one without them, within 32 tools and 15 KB", async () => {
    await using alone = startBridge();
    const tools = await bridge.connection.tools();
    assert.deepEqual(tools, await alone.connection.tools());
    assert.ok(tools.length <= 32 && JSON.stringify(tools).length <= 15_000);
  });

  await t.step("list_commands finds an action among hundreds", async () => {
    assert.ok(bridge.core.games.all.flatMap(({ actions }) => actions).length > 250);
    assert.doesNotMatch((await bridge.call("list_commands")).text, /\[Cut/);
    const wanted = {
      "draft colonist": "rimworld_set_draft",
      "build walls": "rimworld_apply_architect_designator",
      "spawn an animal": "worldbox_spawn",
      "find a game object by name": "find_gameobjects_by_name",
      "add a node to the scene": "scene_create_node",
    };
    for (const [query, name] of Object.entries(wanted)) {
      const best = (await bridge.value("list_commands", { query })).split("\n").slice(0, 3);
      assert.ok(best.some((line) => line.startsWith(`${name}(`)), `${query}:\n${best.join("\n")}`);
    }
    const [exact] = await bridge.value("list_commands", { query: "worldbox_get_tile" });
    assert.deepEqual([exact.game, Object.keys(exact.schema.properties)], ["box", ["x", "y"]]);
  });

  await t.step("a call never goes to another game", async () => {
    await bridge.fails("several_games", "screenshot");
    await bridge.value("use_game", { name: "rim" });
    await bridge.value("screenshot");
    await bridge.fails("unknown_command", "worldbox_pause");
    await rim.close();
    await until(() => !bridge.core.games.get("rim"));
    await bridge.fails("no_game", "screenshot");
    // Not even when only one other is left.
    bridge.home.write("config.jsonc", { games: { rim: rim.entry, box: box.entry } });
    await until(() => bridge.core.games.all.length === 1);
    await bridge.fails("no_game", "screenshot");
    const strays = [...box.calls, ...unity.requests, ...godot.ran];
    assert.doesNotMatch(JSON.stringify(strays), /screenshot|pause/);
  });
});
