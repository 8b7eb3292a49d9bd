import assert from "node:assert/strict";
import { test } from "./with_godot.ts";

const node = { node_path: "Player" };
const set = (property, value) => ({ ...node, property, value });
const link = { ...node, signal_name: "hit", target_path: "." };

function refuses(name, code, calls) {
  test(name, async (bridge, godot) => {
    const count = () => godot.editor.requests.length + godot.game.requests.length;
    const before = count();
    for (const [action, args] of calls) await bridge.fails(code, action, args);
    assert.equal(count(), before);
  }, { playing: true });
}

refuses("actions that run code are off until the player allows them", "forbidden", [
  ["execute_code", { code: "1" }],
  ["node_call_method", { ...node, method_name: "free" }],
  ["script_write", { file_path: "res://a.gd", content: "" }],
  ["script_edit", { file_path: "res://a.gd", old_string: "a", new_string: "b" }],
]);

refuses("code cannot ride in on other actions", "forbidden", [
  ["runtime_set_property", set("script", { type: "NewResource", class: "GDScript" })],
  ["node_set_property", { batch: [set("a", [{ type: "Resource", resource_type: "GDScript" }])] }],
  ["node_set_property", set("script:source_code", "extends Node")],
  ["resource_write", { file_path: "res://a.tres", type: "GDScript" }],
  ["resource_write", { file_path: "res://a.tres", properties: { "script/source": "" } }],
  ["scene_query", { property_filters: [{ property: "a", value: { class: "GDScript" } }] }],
  ["signal_connect", { ...link, method_name: "callv" }],
  ["signal_manage", { ...link, action: "connect", method_name: "set_indexed" }],
  ["save_write", { path: "user://a.gd", content: "" }],
  ["save_write", { path: "user://a.tres", content: 'script/source = "extends Node"' }],
  ["project_set_setting", { setting: "autoload/A", value: "*user://a.txt" }],
]);

refuses("values that would halt the game, or be dropped or zeroed, are not sent", "bad_arguments", [
  ["runtime_set_property", set("position:x", 1)],
  ["runtime_set_property", set("position", { type: "Vector2", x: 1 })],
  ["runtime_set_property", set("modulate", { type: "Color", r: 1, g: 1, b: 1, a: [] })],
  ["input_simulate", { events: [{ event_type: "key", event_data: { keycode: {} } }] }],
  ["input_simulate", { events: [] }],
  ["node_set_property", { ...node, property: "text" }],
]);

refuses("paths that reach other files are not sent", "bad_arguments", [
  ["asset_import", { source_path: "/home/me/notes", dest_path: "res://a.svg" }],
  ["asset_import", { source_path: "\\\\pc\\share\\a.png", dest_path: "res://a.png" }],
  ["save_read", { path: "user://./addons/Godot_MCP_Toolkit/x/mcp_token" }],
  ["folder_delete", { path: "res://.git", recursive: true }],
  ["editor_screenshot", { save_path: "res://icon.png" }],
  ["scene_create_inherited", { file_path: "a", base_scene: "b", root_name: 'A"]\n[node' }],
]);

test("their everyday neighbours are sent", async (bridge, godot) => {
  const calls = [
    ["asset_import", { source_path: "/home/me/a.JPEG", dest_path: "res://a.jpg" }],
    ["signal_manage", { ...link, action: "connect", method_name: "set_visible" }],
    ["node_set_property", set("shape", { type: "NewResource", class: "CircleShape2D" })],
    ["node_set_property", set("text", "Made with GDScript")],
    ["project_set_setting", { setting: "application/run/main_scene", value: "res://main.tscn" }],
    ["file_delete", { file_path: "res://.gitignore" }],
    ["script_write", { file_path: "res://a.gd", content: "var s = x.source_code # script/source" }],
  ];
  const before = godot.editor.requests.length;
  for (const [action, args] of calls) await bridge.call(action, args);
  const sent = godot.editor.requests.slice(before).map(({ params }) => params);
  assert.deepEqual(sent, calls.map(([, args]) => args));
}, { config: { allow: ["script_write"] } });

test("read_only leaves only the reads", async (bridge) => {
  await bridge.value("scene_get_tree");
  await bridge.fails("unknown_command", "folder_create", { path: "res://a" });
}, { settings: { read_only: true } });
