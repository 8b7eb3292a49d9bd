import assert from "node:assert/strict";
import { startDemoGame, TICKS_PER_SECOND } from "../../bridge-plugin/typescript/demo/mod.ts";
import { World } from "../../bridge-plugin/typescript/demo/world.ts";
import STARTER from "../../contingency/starter.jsonc" with { type: "text" };
import { startBridge } from "../support/bridge.ts";
import { HEAL, playing } from "../support/rules.ts";
import { socketless } from "../support/socketless.ts";
import { fakeClock } from "../support/time.ts";

const TICKS = 600 * TICKS_PER_SECOND;

/** Each seed leaves the companion somewhere else, mostly in the dark, and some hurt or unfed. */
function strand(world, seed) {
  const companion = world.createCompanion();
  companion.position = world.ground[seed * 37 % world.ground.length];
  if (seed % 2) companion.inventory.delete("bread");
  if (seed % 3 === 0) companion.health = 40;
  return companion;
}

Deno.test("the starter pack keeps the companion alive for ten minutes on 20 deadly seeds", async () => {
  const fired = new Set();
  for (let seed = 0; seed < 20; seed++) {
    const untended = new World(seed);
    strand(untended, seed);
    for (let tick = 0; tick < TICKS; tick++) untended.step();
    assert.equal(untended.companion, undefined, `seed ${seed} is not deadly`);

    await using bridge = startBridge({ files: { "rules/starter.jsonc": STARTER } });
    using clock = fakeClock();
    const demo = startDemoGame({ seed, fetch: socketless(bridge.host.longPoll), ticking: false });
    const companion = strand(demo.world, seed);
    for (let tick = 0; tick < TICKS; tick++) {
      demo.step();
      await clock.tickAsync(1000 / TICKS_PER_SECOND);
    }
    const events = bridge.core.games.events.after(0);
    const { problems } = bridge.host.services.bridge.rules;
    await demo.close();
    assert.equal(demo.world.companion, companion, `seed ${seed}: ${JSON.stringify(events)}`);
    assert.deepEqual(problems, []);
    for (const { type, data } of events) if (type === "rule_fired") fired.add(data.rule);
  }
  for (const rule of ["heal", "flee", "eat", "forage"]) assert.ok(fired.has(rule), rule);
});

Deno.test("starter rules are no error in a game that they do not suit", async () => {
  await using play = await playing({ puppet: { state: { population: 3 }, actions: [] } });
  const player = play.connect({ player: true });
  assert.equal((await player.value("list_rules")).starter_installed, false);
  const { path } = await player.value("add_starter_rules");
  const { starter_installed, problems, rules } = await player.value("list_rules");
  assert.deepEqual([starter_installed, problems, rules[0].status], [true, [], "unsuited"]);
  const checked = await player.value("check_rule_file", { file: path, text: STARTER });
  assert.deepEqual([checked.problems, checked.warnings], [[], []]);
});

Deno.test("a game with a pack of its own gets that", async () => {
  await using play = await playing({ files: { "rules/starter.jsonc": "" } });
  const pack = JSON.stringify({ game: "puppet", rules: [HEAL] });
  play.host.services.bridge.rules.options.starterFor = (name) =>
    name === "puppet" && Promise.resolve(pack);
  const player = play.connect({ player: true });
  assert.equal((await player.value("list_rules")).starter_installed, false);
  assert.match((await player.value("add_starter_rules")).path, /starter-puppet\.jsonc$/);
  assert.equal((await play.explain("heal")).status, "idle");
  await player.fails("bad_arguments", "add_starter_rules", { game: "puppet" });
});
