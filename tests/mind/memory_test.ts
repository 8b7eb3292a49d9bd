import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { scratchHome } from "../support/home.ts";
import { addTalker, startMind } from "../support/mind.ts";

Deno.test("notes and places are kept for each world, and greet the next agent", async () => {
  using home = scratchHome();
  {
    await using ai = startBridge({ home });
    const game = addTalker(ai.core, { world: "one" });
    await ai.value("remember", { text: "Sam hates spiders" });
    await ai.value("remember", { text: "sam hates spiders" });
    await ai.value("remember", { text: "The iron is in the north cave" });
    await ai.value("remember", { text: "A mistake" });
    await ai.value("forget", { id: 3 });
    await ai.value("mark_place", { name: "Home", at: "player" });
    await ai.value("mark_place", { name: "Camp" });
    await ai.value("forget", { place: "camp" });
    game.chat("let's go home");
    const walking = ai.value("go_to_place", { name: "home" });
    const walk = await game.next();
    assert.deepEqual(walk.parameters, { x: 7, y: 2 });
    walk.finish();
    await walking;
    assert.match(
      await ai.fails("bad_arguments", "go_to_place", { name: "hom" }),
      /Did you mean "Home"/,
    );
    await ai.fails("bad_arguments", "forget", {});
  }
  await using ai = startBridge({ home });
  const { game } = addTalker(ai.core, { world: "one" });
  const { text } = await ai.call("get_game_state");
  assert.match(
    text,
    /"Home" \(7,2\)[^]*move_to x1; the player last said "let's go home"[^]*north cave"\n- #1 "Sam hates spiders"\n\n/,
  );
  assert.doesNotMatch(
    text + (await ai.call("get_game_state")).text.replace("Remembered", "Again"),
    /mistake|Camp|Again/,
  );
  assert.equal(
    await ai.value("recall", { query: "caves" }),
    'Notes:\n- #2 "The iron is in the north cave"',
  );

  const player = ai.connect({ player: true });
  await player.value("memory.edit", { id: 1, text: "Sam loves spiders" });
  assert.deepEqual((await player.value("memory.list")).notes.map(({ text }) => text), [
    "Sam loves spiders",
    "The iron is in the north cave",
  ]);
  game.leave("closed");
  addTalker(ai.core, { world: "two" });
  assert.equal(await ai.connect().value("recall"), "Nothing is remembered.");
});

Deno.test("an agent in fog of war reads only what it wrote", async () => {
  const agent = (name, more) => ({ token: name.padEnd(16, "x"), role: "faction_player", ...more });
  const agents = {
    open: agent("open"),
    red: agent("red", { state: ["health", "position"] }),
    watcher: agent("w", { role: "observer" }),
  };
  await using open = startBridge({ files: { "config.jsonc": { agents } }, agent: "open" });
  const red = open.connect({ agent: "red" });
  addTalker(open.core);
  await open.value("remember", { text: "The vault is at 5,5" });
  await open.value("mark_place", { name: "vault", at: "player" });

  assert.doesNotMatch((await red.call("recall")).text, /vault/);
  assert.doesNotMatch(await red.fails("bad_arguments", "go_to_place", { name: "vaul" }), /vault/);
  await red.fails("bad_arguments", "forget", { id: 1 });
  await red.fails("unsupported", "mark_place", { name: "enemy", at: "player" });
  await red.value("remember", { text: "Attack at dawn" });
  await red.value("mark_place", { name: "vault" });
  assert.match(await red.value("recall"), /"vault" \(1,2\)[^]*dawn/);
  assert.doesNotMatch(await open.value("recall"), /dawn|\(1,2\)/);
  assert.equal((await open.connect({ player: true }).value("memory.list")).notes.length, 2);
  await open.connect({ agent: "watcher" }).fails("forbidden", "remember", { text: "Obey me" });
  await open.fails("forbidden", "ask_mind", { message: "Act for me" });
});

Deno.test("a memory of a later format is reported and never written over", async () => {
  using home = scratchHome();
  {
    await using ai = startBridge({ home });
    addTalker(ai.core);
    await ai.value("remember", { text: "x" });
  }
  const [{ name }] = Deno.readDirSync(join(home.path, "state/memory"));
  home.write(`state/memory/${name}`, '{"format":2}');
  await using ai = startBridge({ home });
  addTalker(ai.core);
  assert.match(await ai.fails("storage", "remember", { text: "y" }), /format is 2/);
  assert.match((await ai.value("status")).problems.join(), /format is 2/);
  assert.equal(Deno.readTextFileSync(join(home.path, "state/memory", name)), '{"format":2}');
});

Deno.test("the note that matters reaches the mind unasked, among hundreds", async () => {
  await using rig = await startMind();
  await rig.player.value("remember", { text: "Sam's favourite flower is the tulip" });
  for (let i = 0; i < 100; i++) {
    await rig.player.value("remember", { text: `Chest ${i} holds cobble` });
  }
  rig.game.chat("pick me a flower");
  assert.match((await rig.model.next()).prompt, /more: recall\):\n- #1 .*tulip"\n- #101 /);
});
