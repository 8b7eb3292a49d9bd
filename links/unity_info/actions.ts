import { z } from "zod";
import type { Action } from "../../core/games/action.ts";
import { toSchema } from "../../lib/schema.ts";

type Row = [description: string, required?: z.ZodRawShape, optional?: z.ZodRawShape];

const flag = z.boolean();
const word = z.string().min(1);
const id = z.int32();
const range = (least: number, most: number): z.ZodType => z.int().min(least).max(most);

const scene = { scene_name: z.string(), scene_handle: id };
const search = {
  scene_name: z.string(),
  include_inactive: flag.default(true),
  limit: range(1, 10_000),
};
const match_mode = z.enum(["contains", "exact", "starts_with", "ends_with", "regex"])
  .describe("All ignore case; regex is .NET's");
const texts = {
  ...search,
  component_types_csv: z.string().describe("Such as Text,TMP_Text; any that holds text by default"),
};
const tree = { include_components: flag, include_inactive: flag.default(true) };
const fields = { include_fields: flag, field_depth: range(0, 8), include_non_public: flag };
const snapshot = { include_components: flag, include_fields: flag, field_depth: range(0, 6) };
const component = { component_instance_id: id };

const CONNECTION: Record<string, Row> = {
  bridge_status: ["Check that the game answers, and see which process it is.", {}, {
    include_capabilities: flag.default(true),
  }],
  list_bridge_targets: ["List every Unity game on this computer that has the mod.", {}, {
    include_runtime: flag.default(true),
    probe_timeout_sec: z.number().min(0.1).max(10),
  }],
  select_bridge_target: [
    "Send your own calls to another Unity game: the one on a port, or else the first.",
    {},
    { port: range(1, 65535), auto_select: flag },
  ],
  get_runtime_summary: ["Read the Unity version, active scene, frame number and uptime."],
};

const SCENES: Record<string, Row> = {
  list_scenes: ["List the loaded scenes. DontDestroyOnLoad shows only in searches.", {}, {
    include_unloaded: flag,
  }],
  get_scene_hierarchy: ["Read a scene's tree of GameObjects; the active scene by default.", {}, {
    ...scene,
    ...tree,
    depth_limit: range(0, 12).default(2),
  }],
  snapshot_scene: ["Dump a scene's tree, with components and fields if asked.", {}, {
    ...scene,
    ...snapshot,
    hierarchy_depth: range(0, 10).default(2),
  }],
};

const OBJECTS: Record<string, Row> = {
  find_gameobjects_by_name: [
    "Search GameObjects by name. An instance id lasts as long as its object, in this run only.",
    { name_query: word },
    { ...search, match_mode },
  ],
  get_gameobject_by_path: ["Find the first GameObject at an exact path, such as UI/Menu/Play.", {
    path: word,
  }, { scene_name: z.string(), include_inactive: flag.default(true) }],
  get_gameobject: ["Read a GameObject's name, path, parent and whether it is active.", {
    instance_id: id,
  }, { include_path: flag }],
  get_gameobject_children: ["List a GameObject's children.", { instance_id: id }, {
    ...tree,
    recursive: flag,
    depth_limit: range(0, 12).default(2),
  }],
  resolve_instance_id: ["Tell which GameObject or component an id is. Assets are not found.", {
    instance_id: id,
  }, { include_relations: flag }],
  snapshot_gameobject: ["Dump a GameObject with its components and children.", {
    instance_id: id,
  }, { ...snapshot, include_children_depth: range(0, 10).default(1) }],
};

const COMPONENTS: Record<string, Row> = {
  get_components: ["List a GameObject's components.", { gameobject_instance_id: id }, fields],
  get_component: ["Read one component with its fields.", component, fields],
  get_component_fields: ["Read a component's values, such as a Transform's position.", component, {
    include_properties: flag.describe(
      "Needed for a Transform, and in IL2CPP games. Runs every getter, side effects included",
    ),
    include_non_public: flag,
    max_depth: range(0, 8).default(2),
  }],
  search_component_fields: ["Search the public fields of all components for a value.", {
    value_query: word,
  }, { ...search, match_mode, component_type: z.string(), field_name: z.string() }],
};

const TEXT: Record<string, Row> = {
  list_text_elements: ["List the text that the UI shows, with fonts and owners.", {}, texts],
  search_text: ["Find the UI elements that show some text.", { query: word }, {
    ...texts,
    match_mode,
  }],
  get_text_context: ["Read a text element with its parents and the texts beside it.", component, {
    include_neighbors: flag.default(true),
    include_sibling_texts: flag.default(true),
    neighbor_depth: range(0, 4),
  }],
};

const CHANGES: Record<string, Row> = {
  set_gameobject_active: ["Turn a GameObject on or off.", { instance_id: id, active: flag }],
  set_component_member: ["Set one property or field of a component, by its exact name.", {
    ...component,
    member_name: word,
    value: z.unknown().describe(
      "Whole vectors {x,y,z} and colours {r,g,b,a}; a rotation {euler:{x,y,z}}; an enum's name; " +
        "an object {instance_id}",
    ),
  }, { include_non_public: flag }],
  set_text: ["Change what a text element shows.", { ...component, text: z.string() }, {
    include_non_public: flag.default(true),
  }],
};

const CAPTURE: Record<string, Row> = {
  capture_screenshot: ["Take a picture of the game, and keep the file if it is named.", {}, {
    output_path: z.string().describe("A name under UnityInfoBridge/captures in the game's folder"),
    super_size: range(1, 8),
    overwrite: flag.default(false),
  }],
};

function actions(group: string, rows: Record<string, Row>, { readOnly = true } = {}): Action[] {
  return Object.entries(rows).map(([name, [description, required, optional]]) => {
    const schema = toSchema(z.object(required).extend(z.object(optional).partial().shape));
    return { name, description, schema, group, readOnly };
  });
}

/** The tools of UnityInfoMCP, under their own names and arguments, and `screenshot`. */
export const ACTIONS: Action[] = [
  ...actions("connection", CONNECTION),
  ...actions("scenes", SCENES),
  ...actions("objects", OBJECTS),
  ...actions("components", COMPONENTS),
  ...actions("text", TEXT),
  ...actions("changes", CHANGES, { readOnly: false }),
  ...actions("pictures", CAPTURE, { readOnly: false }),
  ...actions("pictures", { screenshot: ["Take a picture of the game."] }),
];
