import * as fc from "fast-check";
import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { addPuppet } from "../support/puppet.ts";

const bytes = (value) => new TextEncoder().encode(JSON.stringify(value)).length;

const entities = Array.from({ length: 5000 }, (_, i) => ({
  id: `bat ${i}`,
  type: "enemy",
  position: { x: i / 3, y: 1 },
  distance: i,
}));

Deno.test("get_game_state keeps the small facts of a large state, and paths reach the rest", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core, { state: { entities, health: 33.33333, position: { x: 1, y: 2 } } });
  const summary = await bridge.value("get_game_state");
  assert.ok(bytes(summary) <= 2000);
  assert.deepEqual([summary.health, summary.position], [33.33, { x: 1, y: 2 }]);
  assert.match(`${summary.entities.at(-1)} ${summary.cut}`, /^… 49\d\d more .*paths/);
  const { text } = await bridge.call("get_game_state", {
    paths: '["entities[4999].id", "constructor"]',
  });
  assert.deepEqual(JSON.parse(text.split("\n")[0]), {
    "entities[4999].id": "bat 4999",
    constructor: null,
    names_in_state: ["entities", "health", "position"],
  });
});

Deno.test("get_game_state stays within 2 KB for any state", async () => {
  await using bridge = startBridge();
  const { game } = addPuppet(bridge.core);
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 4 }),
    fc.string({ unit: "grapheme", maxLength: 400, size: "max" }),
  );
  const states = fc.dictionary(fc.string(), value, { maxKeys: 120, size: "max" });
  const property = fc.asyncProperty(states, async (state) => {
    game.setState(state);
    assert.ok(bytes(await bridge.value("get_game_state")) <= 2000);
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

Deno.test("get_game_state returns what changed since this connection last read", async () => {
  await using bridge = startBridge();
  const { game } = addPuppet(bridge.core, { state: { health: 9, oxygen: 5, hunger: 1 } });
  await bridge.value("get_game_state");
  game.setState({ health: 7, hunger: 1 });
  assert.deepEqual(await bridge.value("get_game_state", { changed: true }), {
    health: 7,
    oxygen: null,
  });
  assert.deepEqual(await bridge.value("get_game_state", { changed: true }), {});
  assert.deepEqual(await bridge.connect().value("get_game_state", { changed: true }), game.state);
});

Deno.test("get_map_info draws terrain, bodies and a legend", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, {
    actions: [{ name: "scan", description: "", schema: { type: "object" }, readOnly: true }],
    state: {
      position: { x: 11.2, y: 5 },
      human: { position: { x: 10, y: 5 } },
      entities: [{ type: "enemy", position: { x: 12, y: 6 } }, {
        type: "item",
        position: { x: 99, y: 0 },
      }],
    },
  });
  const map = bridge.value("get_map_info", { range: "1" });
  const rows = [["", "", ""], ["", "", ""], ["rock", "lava", "rock"]];
  (await puppet.next()).finish({ view: "side", left: 10, top: 6, rows });
  assert.deepEqual((await map).split("\n").slice(1), [
    "..E 6",
    "H@. 5",
    "#%# 4",
    'Legend: . empty, # "rock", % "lava", E "enemy", H the player, @ the companion',
  ]);
});

Deno.test("move_to_player falls back on the player's position in state", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, { state: { human: { position: { x: 4, y: 2 } } } });
  bridge.call("move_to_player");
  assert.deepEqual((await puppet.next()).parameters, { x: 4, y: 2 });
});

Deno.test("list_commands gives an overview, a search and one schema", async () => {
  await using bridge = startBridge();
  const filler = Array.from(
    { length: 1000 },
    (_, i) => [`read_gauge_${i}`, "Read a list of gauges."],
  );
  const actions = [...filler, ["list_colonists", "Name everyone in the colony."]]
    .map(([name, description]) => ({ name, description, schema: { properties: { map: {} } } }));
  addPuppet(bridge.core, { actions });
  assert.match(await bridge.value("list_commands"), /use_game[^]*puppet actions \(1001\)/);
  assert.match(
    await bridge.value("list_commands", { query: "list the colonist" }),
    /^list_colonists\(map\?\)/,
  );
  const [exact] = await bridge.value("list_commands", { query: "list_colonists" });
  assert.deepEqual(exact.schema, { properties: { map: {} } });
});
