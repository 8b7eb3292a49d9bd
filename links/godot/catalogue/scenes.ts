import { z } from "zod";
import {
  CHANGE,
  CHANGE_SCENE,
  count,
  file,
  flag,
  if_exists,
  integer,
  list,
  node,
  nodeName,
  number,
  oneOf,
  page,
  properties,
  READ,
  READ_SCENE,
  RUN_CODE,
  shape,
  table,
  text,
  value,
} from "./table.ts";

const depth = integer.describe("-1 for no limit");
const assignment = { node_path: node, property: text, value };
export const connection = {
  node_path: text,
  signal_name: text,
  target_path: text,
  method_name: text,
};

const PRESETS = "TOP_LEFT TOP_RIGHT BOTTOM_LEFT BOTTOM_RIGHT CENTER_LEFT CENTER_TOP CENTER_RIGHT " +
  "CENTER_BOTTOM CENTER LEFT_WIDE TOP_WIDE RIGHT_WIDE BOTTOM_WIDE VCENTER_WIDE " +
  "HCENTER_WIDE FULL_RECT";

export const SCENES = table("scenes", {
  "scene.open": [READ, "Open a scene, and make it the one that your node actions work on.", {
    file_path: file,
  }],
  "scene.close": [{ since: "4.5" }, "Close a scene's tab, losing unsaved edits.", {
    file_path: file,
  }],
  "editor.save_scene": [CHANGE_SCENE, "Save the edited scene, under another path if given.", {}, {
    file_path: file,
  }],
  "scene.create": [CHANGE, "Make a .tscn file, without opening it.", { file_path: file }, {
    root_type: text,
    root_name: nodeName,
    if_exists,
  }],
  "scene.create_inherited": [CHANGE, "Make a scene that is a variant of another.", {
    file_path: file,
    base_scene: file,
  }, { root_name: nodeName }],
  "scene.delete": [CHANGE, "Delete a scene's file.", { file_path: file }],
  "scene.get_tree": [READ_SCENE, "Read the edited scene's tree of nodes.", {}, {
    file_path: file.describe("Another scene, for this call only"),
    max_depth: depth.default(2),
    include_properties: flag,
  }],
  "scene.query": [READ_SCENE, "Find nodes by class, group, name or property.", {}, {
    class_filter: text,
    group_filter: text,
    name_pattern: text.describe("Such as Enemy*"),
    property_filters: list(shape({ property: text, value }, { operator: oneOf("eq ne gt lt") })),
    root_path: node,
    max_depth: depth,
    include_properties: list(text),
    ...page,
  }],
  "scene.spatial_map": [READ_SCENE, "Map where nodes are: positions, bounds and overlaps.", {}, {
    detail: oneOf("brief normal full"),
    class: text,
    subtree: node,
    region: list(number).describe("A corner, then a size: 4 numbers in 2D, 6 in 3D"),
    center: list(number),
    radius: number,
    max_nodes: count,
  }],
  "scene.diff": [READ_SCENE, "Compare a tree from scene_get_tree with a later one, or with now.", {
    before: z.unknown(),
  }, { after: z.unknown() }],
});

export const NODES = table("nodes", {
  "scene.create_node": [CHANGE_SCENE, "Add a node of an engine or script class.", {
    class_name: text,
    parent_path: node,
  }, {
    node_name: nodeName,
    properties,
    unique_name: flag,
    layout_mode: integer,
  }],
  "scene.instantiate": [CHANGE_SCENE, "Add one or many instances of another scene.", {
    parent_path: node,
    scene_path: file,
  }, {
    as_name: nodeName,
    transform: properties,
    instances: list(properties).describe(
      "Each with any of name, position, rotation, scale, properties",
    ),
  }],
  "scene.delete_node": [CHANGE_SCENE, "Remove a node and all below it.", { node_path: node }],
  "node.manage": [CHANGE_SCENE, "Rename, move, reorder or copy a node.", {
    action: oneOf("rename reparent reorder duplicate"),
    node_path: node,
  }, {
    new_name: nodeName,
    new_parent_path: node,
    keep_global_transform: flag,
    new_index: integer,
    parent_path: node.describe("For the copy"),
    properties,
  }],
  "node.get_property": [
    READ_SCENE,
    "Read a node's property; material:albedo_color looks inside a resource.",
    { node_path: node, property: text },
  ],
  "node.get_property_list": [READ_SCENE, "List the properties that a node has.", {
    node_path: node,
  }, {
    mask: oneOf("common all groups script"),
    visibility: oneOf("all public private"),
  }],
  "node.set_property": [
    CHANGE_SCENE,
    "Set one property in the edited scene, or a batch of them.",
    {},
    {
      ...assignment,
      make_unique: flag.describe("Copy a shared resource before changing it"),
      batch: list(shape(assignment, { make_unique: flag })),
    },
  ],
  "node.set_script": [
    CHANGE_SCENE,
    'Attach one of the project\'s scripts to a node; "" detaches.',
    { node_path: node, script_path: file },
  ],
  "node.call_method": [
    { ...CHANGE_SCENE, ...RUN_CODE },
    "Call any method of a node in the editor.",
    { node_path: node, method_name: text },
    { args: list(value) },
  ],
  "node.groups": [CHANGE_SCENE, "Put nodes in groups, take them out, or list a node's groups.", {
    action: oneOf("add remove list"),
  }, {
    node_path: node,
    group: text,
    persistent: flag,
    entries: list(shape({ node_path: node, group: text })),
  }],
  "control.set_layout": [CHANGE_SCENE, "Anchor a UI Control within its parent.", {
    node_path: node,
    preset: oneOf(PRESETS.replace(/\w+/g, "PRESET_$&")),
  }, {
    resize_mode: oneOf("keep_size set_to_anchors"),
    margins: shape({}, { left: number, right: number, top: number, bottom: number }),
  }],
});

export const SIGNALS = table("signals", {
  "signal.list": [READ_SCENE, "List a node's signals, and their targets if asked.", {
    node_path: text,
  }, {
    include_connections: flag,
    channel: oneOf("editor runtime").default("editor"),
  }],
  "signal.manage": [CHANGE_SCENE, "Connect or disconnect a signal in the edited scene.", {
    action: oneOf("connect disconnect"),
    ...connection,
  }],
  "signal.emit": [CHANGE_SCENE, "Fire a node's signal, in the editor or the running game.", {
    node_path: text,
    signal_name: text,
  }, {
    args: list(value),
    channel: oneOf("editor runtime").default("editor"),
  }],
});
