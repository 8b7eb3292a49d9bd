import { encode } from "fast-png";
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { MAX_REPLY_BYTES } from "../../../links/unity_info/wire.ts";
import { dial } from "../../support/dialling.ts";
import { until } from "../../support/time.ts";
import { SMALL_PNG, UnityMod } from "../../support/unity_mod.ts";

function test(name, run, settings = () => ({})) {
  Deno.test(name, async () => {
    using mod = new UnityMod();
    const unity = { ...mod.entry, ...settings(mod) };
    await using bridge = await dial({ unity });
    await run(bridge, mod);
  });
}

const component = { component_instance_id: -5 };
const filesOf = (mod) => Array.from(Deno.readDirSync(mod.folder.path), ({ name }) => name);

test("UnityInfoMCP's 24 tools are actions", async (bridge) => {
  const { actions } = await bridge.game();
  assert.equal(actions.length, 24 + 1);
  const alsoCommands = actions.map(({ name }) => name).filter((it) => bridge.core.commands.get(it));
  assert.deepEqual(alsoCommands, [
    "bridge_status",
    "list_bridge_targets",
    "select_bridge_target",
    "screenshot",
  ]);
  const { ping, capabilities } = await bridge.value("bridge_status");
  assert.equal(ping.runtime.product_name, "Harbor Life");
  assert.ok(capabilities.methods.includes("set_text"));
});

test("bad arguments are never sent, and the mod's errors are errors", async (bridge, mod) => {
  await bridge.fails("bad_arguments", "search_text", { query: "x", match_mode: "fuzzy" });
  await bridge.fails("bad_arguments", "set_component_member", { ...component, member_name: "a" });
  await bridge.fails("bad_arguments", "resolve_instance_id", { instance_id: 2 ** 31 });
  assert.deepEqual(mod.requests.filter(({ method }) => method !== "ping"), []);
  const message = await bridge.fails("game_refused", "resolve_instance_id", { instance_id: "41" });
  assert.match(message, /object_not_found.*41/);
});

test(
  "a reply of many megabytes arrives whole, and one over the limit is refused",
  async (bridge, mod) => {
    mod.texts = Array.from({ length: 5000 }, (_, i) => `${i} ${"設定🎮".repeat(100)}`);
    const { items } = await bridge.value("list_text_elements", { limit: 10_000 });
    assert.deepEqual(items.map(({ text }) => text), mod.texts);
    mod.texts = ["x".repeat(MAX_REPLY_BYTES)];
    assert.match(await bridge.fails("limit", "list_text_elements"), /64 MB/);
  },
);

test("vectors are numbers, and text that looks like one stays text", async (bridge) => {
  const { fields } = await bridge.value("get_component_fields", component);
  assert.deepEqual(fields.position, { x: 1, y: 2.5, z: -3 });
  assert.equal(fields.text, "(1, 2)");
});

test("a scene that is not loaded is an error, not the active scene", async (bridge) => {
  for (const name of ["get_scene_hierarchy", "snapshot_scene", "list_text_elements"]) {
    assert.match(await bridge.fails("bad_arguments", name, { scene_name: "harbour" }), /"Harbor"/);
    await bridge.value(name, { scene_name: "Harbor" });
  }
  await bridge.fails("bad_arguments", "snapshot_scene", { scene_handle: 3 });
  await bridge.value("snapshot_scene", { scene_handle: -76 });
  await bridge.value("list_text_elements", { scene_name: "DontDestroyOnLoad" });
});

test("short type names match, and a search says why it may have missed some", async (bridge) => {
  const texts = await bridge.value("list_text_elements", { component_types_csv: "Foo, Text" });
  assert.equal(texts.count, 2);
  const query = { value_query: "5", component_type: "Slider" };
  const { items } = await bridge.value("search_component_fields", query);
  assert.deepEqual(items[0].field_value, { x: 0.5, y: 1 });
  assert.match((await bridge.value("list_text_elements", { limit: 1 })).note, /limit of 1/);
  const { note } = await bridge.value("search_text", { query: "(", match_mode: "regex" });
  assert.match(note, /cannot compile/);
});

test("text can be emptied, and text that the game altered is pointed out", async (bridge, mod) => {
  await bridge.value("set_text", { ...component, text: "" });
  assert.equal(mod.members.text, "");
  assert.deepEqual(await bridge.value("set_text", { ...component, text: "é" }), {
    after_text: "é",
  });
  const { note } = await bridge.value("set_text", { ...component, text: "Trimmed " });
  assert.match(note, /altered/);
});

test(
  "a write never zeroes part of a vector or nulls a reference in silence",
  async (bridge, mod) => {
    const set = (member_name, value) => ({ ...component, member_name, value });
    const partial = [{ y: 4 }, { x: 1, y: 4 }, { x: 1, y: 2, z: null }, { X: 1, Y: 2, Z: 3 }, {}];
    const unfit = [[1], [1, 2], [], [1, null, 3], { r: 1, g: 1, b: 1 }, { euler: [1, 2, 3] }];
    for (const value of [...partial, ...unfit]) {
      await bridge.fails("bad_arguments", "set_component_member", set("position", value));
    }
    await bridge.fails("game_refused", "set_component_member", set("target", { instance_id: 8 }));
    assert.deepEqual([mod.members.position, mod.members.target], ["(1.00, 2.50, -3.00)", null]);
    await bridge.value("set_component_member", set("position", [1, 2, 3]));
    await bridge.value("set_component_member", set("position", { x: 3, y: 2, z: 1 }));
    await bridge.value("set_component_member", set("waves", [1]));
    assert.deepEqual([mod.members.position, mod.members.waves], ["(3.00, 2.00, 1.00)", [1]]);
    await bridge.value("set_component_member", set("target", { instance_id: 7 }));
    assert.match(
      await bridge.fails("failed", "set_component_member", set("target", 8)),
      /It was.*7/,
    );
    await bridge.value("set_component_member", set("target", null));
  },
);

test(
  "a screenshot waits for a late file, is under 1 MB and leaves nothing",
  async (bridge, mod) => {
    mod.lateCaptures = true;
    mod.picture = encode({ width: 640, height: 480, data: randomBytes(640 * 480 * 4) });
    const { image } = await bridge.call("screenshot", {});
    assert.ok(image.data.length > 1000 && image.data.length < 1e6);
    assert.deepEqual(filesOf(mod), []);
  },
);

test(
  "a named picture stays in the captures folder and replaces none unasked",
  async (bridge, mod) => {
    for (const output_path of ["../a", "a/../../b", "..\\a", ".. /a", "/a", "C:a", "\\\\pc\\a"]) {
      await bridge.fails("bad_arguments", "capture_screenshot", { output_path });
    }
    await bridge.value("capture_screenshot", { output_path: "save.dat" });
    assert.deepEqual(filesOf(mod), ["save.dat.png"]);
    await bridge.fails("game_refused", "capture_screenshot", { output_path: "save.dat.png" });
    await bridge.value("capture_screenshot", { output_path: "save.dat", overwrite: true });
  },
);

test("another file that a reply names is neither shown nor deleted", async (bridge, mod) => {
  const output_path = join(mod.folder.path, "holiday.png");
  Deno.writeFileSync(output_path, SMALL_PNG);
  mod.methods.capture_screenshot = () => ({ output_path });
  assert.match(await bridge.fails("failed", "screenshot"), /elsewhere/);
  assert.deepEqual(filesOf(mod), ["holiday.png"]);
});

test(
  "the captures setting finds the pictures of a game that sees other paths",
  async (bridge, mod) => {
    const { capture_screenshot } = mod.methods;
    mod.methods.capture_screenshot = (params) => ({
      ...capture_screenshot(params),
      output_path: `S:\\game\\captures\\${params.output_path}`,
    });
    assert.equal((await bridge.call("screenshot", {})).image.mime_type, "image/png");
  },
  (mod) => ({ captures: mod.folder.path }),
);

test("watches are read into state on demand", async (bridge, mod) => {
  assert.deepEqual(mod.sent("list_text_elements"), []);
  const state = await bridge.value("get_game_state");
  assert.equal(state.runtime.active_scene, "Harbor");
  assert.equal(state.texts.items[0].text, "Play");
});

test(
  "a rule fires on a vector that the mod sends as text",
  async (bridge, mod) => {
    const parameters = { ...component, member_name: "position", value: { x: 0, y: 1, z: 0 } };
    const rule = {
      condition: "hero.fields.position.y < -10",
      action: "set_component_member",
      parameters,
    };
    await bridge.value("set_contingency", { rules: [rule] });
    mod.members.position = "(3.00, -12.50, 0.00)";
    await until(() => mod.members.position === "(0.00, 1.00, 0.00)");
  },
  () => ({
    watches: { hero: { action: "get_component_fields", parameters: component, every: 0.05 } },
  }),
);

test("text that the mod would rewrite as a date is never sent", async (bridge, mod) => {
  const date = "2030-01-02T03:04:05Z", member = { ...component, member_name: "text" };
  await bridge.fails("bad_arguments", "set_text", { ...component, text: date });
  await bridge.fails("bad_arguments", "search_text", { query: date });
  for (const value of [date, [{ at: date }]]) {
    const message = await bridge.fails("bad_arguments", "set_component_member", {
      ...member,
      value,
    });
    assert.match(message, /as a date/);
  }
  assert.equal(mod.members.text, "(1, 2)");
});

test("an id past 2^53 comes out, and goes back, exactly", async (bridge, mod) => {
  const id = "90071992547409931";
  mod.members.owner = JSON.rawJSON(id);
  const { fields } = await bridge.value("get_component_fields", component);
  assert.equal(fields.owner, id);
  // The mod reads a long from text as it does from a number.
  await bridge.value("set_component_member", {
    ...component,
    member_name: "a",
    value: fields.owner,
  });
  assert.equal(mod.members.a, id);
});
