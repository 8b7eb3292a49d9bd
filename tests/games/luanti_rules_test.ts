import assert from "node:assert/strict";
import { assertNear, startPlaying } from "../support/luanti.ts";

Deno.test("Luanti: an AI moves the companion, and its rule keeps it alive", async (t) => {
  await using game = await startPlaying();
  const { ai, luanti } = game;

  await t.step("it is created, and walks to a place", async () => {
    await game.refused("move_to", { x: 1, y: 9, z: 1 }, /no companion. create_ai_player/);
    await ai.text("create_ai_player", {});
    assertNear(await luanti.position(), [0, 8.5, 0]);
    await ai.text("move_to", { x: 6, y: 9, z: -4 });
    assertNear(await luanti.position(), [6, 8.5, -4]);
    assertNear((await ai.json("get_game_state", {})).position, [6, 8.5, -4]);
  });

  await t.step("a rule heals it with no further call", async () => {
    await luanti.lua(`bag():add_item("main", "farming:bread 3")`);
    const heal = {
      condition: "health < 30% and has('farming:bread')",
      action: "use_item",
      parameters: { item: "bread" },
      cooldown: 1,
    };
    await ai.text("set_contingency", { rules: [heal] });
    await luanti.lua("companion():set_hp(4)");
    await luanti.until("companion():get_hp() == 9");
    assert.equal((await luanti.bag())["farming:bread"], 2);
  });

  await t.step("the rule interrupts a long walk, and the walk finishes", async () => {
    await luanti.lua(`function each_step()
      local x = companion():get_pos().x
      if x > 15 and not hurt then hurt = true companion():set_hp(3) end
      if hurt and not healed_at and companion():get_hp() == 8 then healed_at = x end
    end`);
    const reply = await ai.text("move_to", { x: 60, y: 9, z: -4 });
    assert.match(reply, /Since your last call[^]*use_item/);
    assertNear(await luanti.position(), [60, 8.5, -4]);
    assert.ok(await luanti.lua("return healed_at") < 50);
    assert.equal(await luanti.health(), 8);
    const { entries } = await game.run("get_journal", { limit: 3 });
    assert.deepEqual(
      entries.map(({ action, status }) => `${action} ${status}`),
      ["move_to cancelled", "use_item done", "move_to done"],
    );
  });
});
