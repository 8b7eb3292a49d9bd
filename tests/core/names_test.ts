import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { addPuppet } from "../support/puppet.ts";

const action = (name, properties = {}) => ({
  name,
  description: "",
  schema: { type: "object", properties },
});
const [number, text] = [{ type: "number" }, { type: "string" }];

async function sentBy(bridge, puppet, name, args) {
  const call = bridge.value(name, args);
  const order = await Promise.race([puppet.next(), call]);
  order.finish();
  await call;
  return [order.name, order.parameters];
}

Deno.test("a companion command passes on what the game declares, and refuses the rest", async () => {
  await using bridge = startBridge();
  const actions = [action("move_to", { x: number, z: number, tunnel: { type: "boolean" } })];
  const puppet = addPuppet(bridge.core, { actions });
  const sent = await sentBy(bridge, puppet, "move_to", { x: 1, y: "", z: "2", tunnel: "true" });
  assert.deepEqual(sent, ["move_to", { x: 1, z: 2, tunnel: true }]);
  assert.match(await bridge.fails("bad_arguments", "move_to", { x: 1, tunel: true }), /"tunnel"/);
  const [entry, ...others] = await bridge.value("list_commands", { query: "move_to" });
  assert.deepEqual([Object.keys(entry.schema.properties), others], [["x", "z", "tunnel"], []]);
});

Deno.test("a name means what the game in use means by it", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, { actions: [action("craft", { recipe: text })] });
  assert.deepEqual(await sentBy(bridge, puppet, "craft", { recipe: "a" }), ["craft", {
    recipe: "a",
  }]);
  await bridge.fails("unsupported", "gather", { item: "wood" });
  assert.doesNotMatch(await bridge.value("list_commands"), /gather|heal_ai|screenshot/);
  const rules = [{ condition: "health > 0", action: "gather", parameters: { item: "wood" } }];
  await bridge.fails("bad_arguments", "set_contingency", { rules });
});

Deno.test("an item is taken under either key, and in any letter case", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, {
    actions: [action("drop_item", { item_id: text }), action("use_item", { item: text })],
    state: { inventory: [{ item: "bread", count: 1 }, { item: "farm:apple", count: 1 }] },
  });
  assert.equal((await sentBy(bridge, puppet, "use_item", { item: "Apple" }))[1].item, "farm:apple");
  for (const args of [{ item: "Bread" }, { item_id: "bread" }]) {
    assert.deepEqual((await sentBy(bridge, puppet, "drop_item", args))[1], { item_id: "bread" });
  }
  assert.deepEqual((await sentBy(bridge, puppet, "use_item", { item: "BREAD" }))[1], {
    item: "bread",
  });
});

Deno.test("send_order accepts the old server's unused keys, and does not list them", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const args = { action: "wait", order_id: "1", pipeline_input: "a", pipeline_output: "b" };
  assert.deepEqual(await sentBy(bridge, puppet, "send_order", args), ["wait", {}]);
  const { inputSchema } = (await bridge.connection.tools()).find((it) => it.name === "send_order");
  assert.deepEqual(Object.keys(inputSchema.properties), ["action", "parameters"]);
});

Deno.test("blanks mean not given", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core);
  const args = { name: "get_game_state", game: "", arguments: { paths: [], player: "" } };
  assert.equal((await bridge.value("run_command", args)).health, 100);
});

Deno.test("values are converted under every form of schema", async () => {
  const point = { type: "object", properties: { n: { type: "integer" } } };
  const cases = [
    [{ $ref: "#/definitions/point" }, { N: "1" }, { n: 1 }],
    [{ allOf: [point, { properties: { on: { type: "boolean" } } }] }, { n: "1", on: "true" }, {
      n: 1,
      on: true,
    }],
    [{ oneOf: [number, { type: "null" }] }, "2", 2],
    [{ anyOf: [{ anyOf: [number] }, point] }, '{"n": "3"}', { n: 3 }],
    [{ enum: [1, 2] }, "2", 2],
    [{ const: "Fast" }, "fast", "Fast"],
    [{ anyOf: [{ enum: ["a"] }, { enum: ["b"] }] }, "B", "b"],
    [{ type: ["integer", "null"] }, "4", 4],
    [{ type: "array", items: [number, text] }, ["1", "1"], [1, "1"]],
    [{ type: "object", patternProperties: { "^k": number } }, { k1: "5" }, { k1: 5 }],
    [{ type: "object", if: {}, then: point }, { n: "6" }, { n: 6 }],
    [{ $ref: "#/definitions/point" }, "", undefined],
    [text, "", ""],
  ];
  for (const [member, given, meant] of cases) {
    await using bridge = startBridge();
    const schema = { type: "object", properties: { it: member }, definitions: { point } };
    const puppet = addPuppet(bridge.core, { actions: [{ name: "set", schema }] });
    assert.deepEqual((await sentBy(bridge, puppet, "set", { it: given }))[1].it, meant);
    if (member.allOf) await bridge.fails("bad_arguments", "set", { it: { m: 1 } });
  }
});
