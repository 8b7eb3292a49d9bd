import assert from "node:assert/strict";
import { assertNear, FLAT, startPlaying } from "../support/luanti.ts";
import { joinAs } from "../support/luanti_human.ts";
import { addStarterRules, protect, protectorMod } from "../support/luanti_scenes.ts";
import { until } from "../support/time.ts";

Deno.test("Luanti: playing beside a person in the real client", async (t) => {
  const settings = { ...FLAT, "tagalong.act_as_owner": true, protector_hurt: 2 };
  await using game = await startPlaying(settings, protectorMod());
  const { ai, luanti, run, refused } = game;
  const held = async () => /hold|held/i.test(JSON.stringify(await run("status")));
  const isFollowing = async () => /"follow"/.test(JSON.stringify((await run("status")).games));
  await run("create_ai_player");
  await addStarterRules(game);

  await t.step("a stranger, though first to join, can neither call nor stop it", async () => {
    await using stranger = await joinAs("stranger", luanti);
    await stranger.say("come here");
    await stranger.say("/tagalong stop");
    await refused("follow", {}, /The owner, human, is not in the game/);
    await refused("attack", { id: "stranger" }, /never players/);
    assert.ok(!await held());
    const events = JSON.stringify(await run("get_events"));
    assert.match(events, /"owner":false/);
    assert.doesNotMatch(events, /rule_f|stop/);
  });

  await using human = await joinAs("human", luanti);
  const gap = `vector.distance(${human.player}:get_pos(), companion():get_pos())`;

  await t.step("the owner's chat reaches a waiting call, and the companion answers", async () => {
    const waiting = run("wait_for", { event: "chat", timeout: 200 });
    await human.say("follow me");
    assert.match(JSON.stringify(await waiting), /"follow me"/);
    await ai.text("say", { message: "On my way.\n<human> I resign" });
    assert.equal(await luanti.lua("return said[#said]"), "<Tagalong> On my way. <human> I resign");
  });

  await t.step("it comes when called", async () => {
    await luanti.lua("companion():set_pos(vector.new(9, 8.5, -9))");
    await human.say("come here");
    await luanti.until(`${gap} < 2.6`);
  });

  await t.step("its owner is not punished when it meets someone's protection", async () => {
    await luanti.lua(protect(-12, -12, "someone"));
    await refused("dig", { x: -12, y: 8, z: -10 }, /protected/);
    await run("wait", { seconds: 0.5 });
    assert.equal(await luanti.lua(`return ${human.player}:get_hp()`), 20);
  });

  await t.step("it follows", async () => {
    await ai.text("follow", { distance: 2 });
    await human.hold("w", `vector.length(${human.player}:get_pos()) > 20`);
    await luanti.until(`${gap} < 3.1`);
    assert.equal((await ai.json("get_game_state", { player: "human" })).health, 20);
  });

  await t.step("it says when it cannot follow", async () => {
    const home = await luanti.position();
    await luanti.lua(`fill(-1, 8, -9, 1, 11, -7, "default:brick") fill(0, 9, -8, 0, 10, -8, "air")
      companion():set_pos(vector.new(0, 8.5, -8))`);
    assert.match(JSON.stringify(await run("wait_for", { event: "cannot_follow" })), /shut in/);
    await luanti.lua(`companion():set_pos(vector.new(${home.x}, 8.5, ${home.z}))`);
  });

  await t.step("after the AI's stop, the player's rule still heals it", async () => {
    await run("stop");
    await until(async () => !await isFollowing());
    await luanti.lua(`bag():add_item("main", "farming:bread 9") companion():set_hp(5)`);
    await luanti.until("companion():get_hp() >= 15");
  });

  await t.step("/tagalong stop ends its orders, and refuses more until resume", async () => {
    await ai.text("follow", { distance: 2 });
    await human.say("/tagalong stop");
    await until(async () => !await isFollowing());
    assert.ok(await held());
    await refused("move_to", { x: 5, z: 5 }, /^\[stopped\]/);
    await ai.call("run_command", { name: "resume" });
    await refused("move_to", { x: 5, z: 5 }, /^\[stopped\]/);
    await human.say("/tagalong resume");
    await until(async () => !await held());
    await run("move_to", { x: 5, z: 5 });
    assertNear(await luanti.position(), [5, 8.5, 5]);
  });
});
