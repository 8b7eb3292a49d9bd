import assert from "node:assert/strict";
import { dial } from "../../support/dialling.ts";
import { GodotToolkit } from "../../support/godot_toolkit.ts";
import { until } from "../../support/time.ts";
import { test } from "./with_godot.ts";

const edit = { node_path: ".", property: "visible", value: true };
const scene = (name) => ({ file_path: `res://${name}.tscn` });
const treeOf = async (who, args) => (await who.value("scene_get_tree", args)).tree.name;

test("a read-only caller opens a scene, and moves nobody's edits", async (bridge, godot) => {
  const observer = bridge.connect({ readOnly: true });
  await observer.value("scene_open", scene("other"));
  await bridge.value("node_set_property", edit);
  assert.equal(await treeOf(observer), "res://other.tscn");
  await bridge.value("scene.open", scene("mine"));
  assert.equal(await treeOf(bridge, scene("third")), "res://third.tscn");
  await Promise.all([treeOf(observer), bridge.value("node_set_property", edit), treeOf(observer)]);
  await bridge.connect().value("node_set_property", edit);
  assert.deepEqual(godot.edited, ["res://main.tscn", "res://mine.tscn", "res://mine.tscn"]);
});

test("a change that scene_open overtakes lands where it was meant to", async (bridge, godot) => {
  const free = godot.occupy();
  const { queue } = await bridge.game();
  const earlier = [
    bridge.value("folder_create", { path: "res://a" }),
    bridge.value("node_set_property", edit),
  ];
  await until(() => queue.orders.length === 2);
  await bridge.value("scene_open", scene("next"));
  const later = bridge.value("node_set_property", edit);
  free();
  await Promise.all([...earlier, later]);
  assert.deepEqual(godot.edited, ["res://main.tscn", "res://next.tscn"]);
});

test("a scene that the player left is brought back at once", async (bridge, godot) => {
  await bridge.value("scene_open", { file_path: "res://./levels\\mine.tscn" });
  godot.frontScene = "res://theirs.tscn";
  await bridge.value("node_set_property", edit);
  assert.deepEqual(godot.edited, ["res://levels/mine.tscn"]);
});

test("a scene that cannot load fails, and its edits go to no other", async (bridge, godot) => {
  godot.brokenScenes["res://dep.tscn"] = "Cannot open file 'res://gone.tscn'.";
  const other = bridge.connect(), observer = bridge.connect({ readOnly: true });
  await other.value("scene_open", scene("other"));
  assert.match(await bridge.fails("failed", "scene_open", scene("dep")), /dep\.tscn.*gone\.tscn/);
  await bridge.fails("failed", "node_set_property", edit);
  await observer.fails("failed", "scene_get_tree", scene("dep"));
  assert.match(
    await observer.fails("failed", "scene_get_tree", { file_path: "res://a.gd" }),
    /Only/,
  );
  assert.equal(await treeOf(observer), "res://other.tscn");
  await other.value("node_set_property", edit);
  godot.brokenScenes = {};
  await bridge.value("node_set_property", edit);
  assert.deepEqual(godot.edited, ["res://other.tscn", "res://dep.tscn"]);
});

test("a scene that breaks after its tab was closed takes no edits", async (bridge, godot) => {
  await bridge.value("scene_open", scene("mine"));
  godot.frontScene = "res://main.tscn";
  godot.brokenScenes["res://mine.tscn"] = "Parse Error";
  assert.match(await bridge.fails("failed", "node_set_property", edit), /Parse Error/);
  assert.deepEqual(godot.edited, []);
});

test("an observer cannot leave a scene that was never saved", async (bridge, godot) => {
  godot.frontScene = "";
  const observer = bridge.connect({ readOnly: true });
  assert.match(await observer.fails("failed", "scene_open", scene("other")), /never saved/);
});

Deno.test("scene_close says which Godot it needs", async () => {
  await using godot = new GodotToolkit({ version: "4.4.1" });
  await using bridge = await dial({ godot: godot.entry });
  assert.match(await bridge.fails("unsupported", "scene_close", scene("a")), /4\.5 .*"4\.4\.1"/);
});

test("an id past 2^53 comes out exactly, and never goes in rounded", async (bridge, godot) => {
  const id = "90071992547409931";
  godot.editorMethods["resource.load"] = () => ({ uid: JSON.rawJSON(id) });
  assert.deepEqual(await bridge.value("resource_load", scene("a")), { uid: id });
  godot.extensions = [{
    method: "my.pick",
    input_schema: { properties: { id: { type: "integer" } } },
  }];
  await bridge.value("extensions_refresh");
  assert.match(await bridge.fails("bad_arguments", "my.pick", { id }), /would round 9007\d+31/);
  await bridge.value("node_set_property", { ...edit, value: id });
  assert.equal(godot.editor.sent("node.set_property")[0].value, id);
});
