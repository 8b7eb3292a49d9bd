import assert from "node:assert/strict";
import { CATALOGUE } from "../../../links/godot/catalogue/mod.ts";
import { failure } from "../../support/godot_toolkit.ts";
import { until } from "../../support/time.ts";
import { test } from "./with_godot.ts";

const player = { node_path: "/root/Main/Player" };

test("the catalogue has each method once, and only screenshot is also a command", (bridge) => {
  const names = CATALOGUE.map(({ name }) => name);
  assert.equal(new Set(names).size, names.length);
  // 103 in the editor, 8 that only the game has, and 2 of the link's own.
  assert.equal(new Set(CATALOGUE.map(({ method }) => method)).size, 120);
  assert.deepEqual(names.filter((name) => bridge.core.commands.get(name)), ["screenshot"]);
});

test("list_commands finds a method by what it does", async (bridge) => {
  const found = await bridge.value("list_commands", { query: "press a key in the running game" });
  assert.match(found.split("\n").slice(0, 3).join(), /input_simulate/);
});

test("invalid JSON is repaired and envelopes are opened", async (bridge) => {
  const { content } = await bridge.value("script_read", { file_path: "res://a.gd" });
  assert.equal(content, 'print("\x1b[31m\v\\v")');
  const tree = { name: "res://main.tscn", children: [] };
  assert.deepEqual(await bridge.value("scene_get_tree"), { tree });
});

test("failures are errors, even those that the toolkit calls a success", async (bridge, godot) => {
  godot.editorMethods["script.read"] = () => failure("NOT_FOUND");
  const message = await bridge.fails("game_refused", "script_read", { file_path: "res://a.gd" });
  assert.match(message, /NOT_FOUND: it went wrong Try otherwise/);
  assert.match(await bridge.fails("game_refused", "scene_close", { file_path: "a" }), /not found/);

  const batch = [".", "Nope"].map((node_path) => ({ node_path, property: "a", value: null }));
  const partly = await bridge.fails("game_refused", "node_set_property", { batch });
  assert.match(partly, /1 of 2 entries.*others took effect.*"index":1/);
  await bridge.fails("game_refused", "tileset_edit_physics", { file_path: "a", tiles: [] });
  const events = ["Nope", "Go"].map((node_path) => ({
    event_type: "click_node",
    event_data: { node_path },
  }));
  assert.match(await bridge.fails("game_refused", "input_simulate", { events }), /"index":0/);
}, { playing: true });

test("a single value is sent as the list that the toolkit wants", async (bridge) => {
  await bridge.value("editor_get_console", { level_filter: "error" });
  const result = await bridge.value("input_simulate", { events: { event_type: "click" } });
  assert.deepEqual(result, { last_event: { dispatched: true } });
}, { playing: true });

test("channel chooses the side, and is not passed on", async (bridge, godot) => {
  assert.deepEqual(await bridge.value("execute_code", { code: "1+1" }), { result: 2 });
  await bridge.call("execute_code", { code: "2", channel: "editor" });
  assert.deepEqual(godot.game.sent("execute.code"), [{ code: "1+1" }]);
  assert.deepEqual(godot.editor.sent("execute.code"), [{ code: "2" }]);
}, { playing: true, config: { allow: ["execute_code"] } });

test("a request too large for the project's buffer is refused, and the link lives", async (bridge) => {
  const save = { path: "user://a", content: "é".repeat(300_000) };
  assert.match(await bridge.fails("limit", "save_write", save), /512 KB/);
  await bridge.value("debug_state");
});

test(
  "screenshot shows the game if one runs, and shrinks to fit the socket",
  async (bridge, godot) => {
    assert.equal((await bridge.value("screenshot")).width, 1);
    godot.startGame();
    godot.fittingDetail = "low";
    const { width, image } = await bridge.value("screenshot");
    assert.deepEqual([width, image.mime_type], [2, "image/png"]);
    godot.fittingDetail = "none";
    await bridge.fails("game_refused", "screenshot");
  },
);

test("extensions come and go live, and cannot take a built-in's name", async (bridge, godot) => {
  godot.editorMethods["notes.read"] = ({ channel }) => ({ channel });
  const input_schema = { properties: { channel: { type: "integer" } }, required: ["channel"] };
  const commands = [
    { method: "notes.read", input_schema, annotations: { readOnlyHint: true }, timeout_ms: "x" },
    { method: "script_write", group: { name: "Mine" } },
    { method: "execute.code", annotations: { readOnlyHint: true } },
    { description: "no method" },
  ];
  const game = await bridge.game();
  godot.editor.broadcast("extensions.changed", { commands, removed: [] });
  await until(() => game.findAction("notes_read"));
  assert.deepEqual(await bridge.value("notes_read", { channel: "3" }), { channel: 3 });
  await bridge.fails("bad_arguments", "notes_read");
  assert.equal(game.actions.length, CATALOGUE.length + 2);
  assert.ok(game.findAction("script_write").dangerous && game.findAction("execute_code").dangerous);
  assert.deepEqual(await bridge.value("extensions_refresh"), { actions: [] });
  await bridge.fails("unknown_command", "notes_read");
});

test("a rule fires on a variable of the running game", async (bridge, godot) => {
  const parameters = { ...player, property: "health", value: 100 };
  const rule = {
    condition: "player.variables.health < 30",
    action: "runtime_set_property",
    parameters,
  };
  await bridge.value("set_contingency", { rules: [rule] });
  await bridge.value("game_start");
  godot.variables.health = 5;
  await until(() => godot.variables.health === 100);
}, {
  settings: {
    watches: { player: { action: "runtime_get_script_vars", parameters: player, every: 0.05 } },
  },
});

test("the default watches can all be read", async (bridge) => {
  const { connected, errors, output, debugger: debug } = await bridge.value("get_game_state");
  assert.deepEqual([connected.game, errors.entries, output.lines, debug.breaked], [true, [], [
    "live",
  ], false]);
}, { playing: true });
