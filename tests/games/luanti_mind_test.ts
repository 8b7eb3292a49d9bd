import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { startLuanti } from "../support/luanti.ts";
import { joinAs } from "../support/luanti_human.ts";
import { run, startModel } from "../support/model.ts";

Deno.test("Luanti: a person's chat line gets an answer and a finished job, with no MCP client", async () => {
  await using model = await startModel();
  const mind = { provider: "openai-compatible", url: model.url, model: "test-model" };
  await using bridge = startBridge({ files: { "config.jsonc": { mind } } });
  await using luanti = await startLuanti(bridge.url);
  await bridge.game();
  await using human = await joinAs("human", luanti);
  await luanti.lua(`
    table.remove(said)
    for _, x in ipairs({ -4, 4 }) do
      for y = 9, 13 do minetest.set_node({ x = x, y = y, z = 5 }, { name = "default:tree" }) end
      minetest.set_node({ x = x, y = 14, z = 5 }, { name = "default:leaves" })
    end`);

  model.reply(
    "On it.",
    run("create_ai_player"),
    run("obtain", { item: "logs", count: 10, give: true }),
  );
  model.reply("Ten logs, as ordered.");
  await human.say("bring me ten logs");
  await luanti.until("#said == 2", 180);

  assert.deepEqual(await luanti.lua("return said"), [
    "<Tagalong> On it.",
    "<Tagalong> Ten logs, as ordered.",
  ]);
  assert.equal(model.requests.length, 2);
  const [{ instructions, tools }, { prompt }] = model.requests;
  assert.match(prompt, /NEW You ran obtain .* -> done/);
  assert.ok(
    await luanti.lua(
      `return ${human.player}:get_inventory():contains_item("main", "default:tree 10")`,
    ),
  );
  assert.ok((instructions + JSON.stringify(tools)).length <= 4100);
  for (const name of ["obtain", "build", "follow", "give_item", "attack", "remember"]) {
    assert.match(instructions, new RegExp(`^${name}\\(`, "m"));
  }
});
