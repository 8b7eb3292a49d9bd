import { z } from "zod";
import {
  CHANGE,
  count,
  file,
  flag,
  integer,
  list,
  logFilter,
  milliseconds,
  node,
  number,
  oneOf,
  page,
  picture,
  READ,
  READ_SCENE,
  shape,
  table,
  text,
  value,
} from "./table.ts";

const category = oneOf("2d_physics 2d_render 3d_physics 3d_render");
const level = oneOf("info warning error");

export const PROJECT = table("project", {
  "project.get_settings": [
    READ,
    "Read project settings; a prefix such as display/ narrows them.",
    {},
    { prefix: text },
  ],
  "project.set_setting": [CHANGE, "Change and save one project setting.", { setting: text, value }],
  "project.get_layer_names": [
    { ...READ, name: "layer_names_get" },
    "Read the names of physics or render layers.",
    { category },
  ],
  "project.set_layer_names": [{ name: "layer_names_set" }, "Name physics or render layers.", {
    category,
    layers: z.record(text, text).describe('Such as {"1":"Walls"}'),
  }],
  "autoload.manage": [CHANGE, "Add, remove or list autoload singletons.", {
    action: oneOf("register unregister list"),
  }, { name: text, script_path: file, enabled: flag }],
  "input_map.action": [CHANGE, "Add or remove an input action, such as jump.", {
    action: oneOf("add remove"),
    name: text,
  }, { deadzone: number }],
  "input_map.event": [CHANGE, "Bind a key, button or stick to an input action, or unbind it.", {
    action: oneOf("bind unbind"),
    name: text,
    event: shape({ type: oneOf("key mouse_button joypad_button joypad_motion") }, {
      keycode: z.union([text, integer]).describe("Such as Space"),
      shift: flag,
      ctrl: flag,
      alt: flag,
      meta: flag,
      pressed: flag,
      button_index: integer,
      device: integer,
      axis: integer,
      axis_value: number,
    }),
  }],
});

export const CLASSES = table("classes", {
  "classdb.search": [READ, "Find engine and script classes by name or ancestor.", {}, {
    pattern: text,
    base_class: text,
    instantiable_only: flag,
    include_global: flag,
    ...page,
  }],
  "classdb.get_info": [READ, "Look up a class's properties, methods, signals and constants.", {
    class_name: text,
  }, {
    sections: list(oneOf("properties methods signals constants")),
    include_inherited: flag,
    ...page,
  }],
});

export const EDITOR = table("editor", {
  "editor.get_console": [READ, "Read the editor's output, warnings and errors.", {}, {
    ...logFilter,
    level_filter: z.union([level, list(level)]),
    since_id: integer,
    clear_buffer: flag,
  }],
  "editor.screenshot": [
    READ_SCENE,
    "Take a picture of the editor's viewport, or of one node.",
    {},
    {
      ...picture,
      node_path: node,
      force_foreground_editor: flag,
    },
  ],
  "editor.refresh": [CHANGE, "Make the editor notice files that changed on disk.", {}, {
    file_paths: list(file),
  }],
  "editor.wait_for_idle": [READ, "Wait until the editor has finished scanning and importing.", {}, {
    timeout_ms: milliseconds,
  }],
  "editor.set_lsp_status": [
    CHANGE,
    "Set the language server status that the toolkit's dock shows.",
    {},
    { state: text, host: text, port: integer, detail: text },
  ],
  "meta.set_limits": [CHANGE, "Change the toolkit's size limits, for all its clients.", {}, {
    script_read_cap_kb: count,
    save_read_cap_kb: count,
    ws_buffer_kb: count.describe("Applies to later connections"),
  }],
  "extensions.list": [READ, "List the commands that the project's own extensions add."],
  "extensions.refresh": [CHANGE, "Look for new or changed extensions, and offer them as actions."],
});
