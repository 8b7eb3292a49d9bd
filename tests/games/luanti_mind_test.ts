import assert from "node:assert/strict";
import { startLuantiWithMind } from "../support/luanti_mind.ts";

Deno.test("Luanti: a person's chat line gets an answer and a finished job, with no MCP client", async () => {
  await using scene = await startLuantiWithMind();
  const { model, luanti, human } = scene;
  await scene.askForLogs();

  assert.deepEqual((await luanti.lua("return said")).slice(-2), [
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
