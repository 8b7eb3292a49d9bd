import {
  CHANGE,
  count,
  file,
  flag,
  if_exists,
  list,
  milliseconds,
  properties,
  READ,
  RUN_CODE,
  table,
  text,
} from "./table.ts";

const userPath = text.describe("user://…");

// The editor runs a @tool script as soon as it loads it, and a playtest runs the rest.
export const SCRIPTS = table("scripts", {
  "script.read": [READ, "Read a script or shader, or some of its lines.", { file_path: file }, {
    start_line: count,
    end_line: count,
  }],
  "script.check": [READ, "Check a GDScript file for errors.", { file_path: file }],
  "script.write": [RUN_CODE, "Write a whole GDScript, C# or shader file.", {
    file_path: file,
    content: text,
  }],
  "script.edit": [RUN_CODE, "Replace an exact stretch of text in a script or shader.", {
    file_path: file,
    old_string: text,
    new_string: text,
  }, { replace_all: flag }],
  "script.delete": [CHANGE, "Delete a script or shader.", { file_path: file }],
});

export const FILES = table("files", {
  "asset.list": [READ, "List the project's files by folder, name, class or extension.", {}, {
    path_prefix: file,
    name_glob: text,
    class_filter: text,
    extension_filter: list(text),
    limit: count,
  }],
  "asset.get_dependencies": [READ, "List the files that a scene or resource uses.", {
    file_path: file,
  }, { include_transitive: flag, limit: count }],
  "asset.import": [CHANGE, "Bring an image, sound, font or model into the project.", {
    dest_path: file,
  }, {
    source_path: text.describe("A file of the same type; or give base64_data"),
    base64_data: text,
    if_exists,
    wait_for_scan_ms: milliseconds,
  }],
  "resource.load": [READ, "Read a resource's class and properties.", { file_path: file }],
  "resource.write": [CHANGE, "Change a .tres or .res resource, or make one of a type.", {
    file_path: file,
  }, { type: text, properties }],
  "resource.delete": [CHANGE, "Delete a resource, even one that is in use.", { file_path: file }],
  "file.delete": [CHANGE, "Delete any file of the project.", { file_path: file }],
  "folder.create": [CHANGE, "Make a folder and its parents.", { path: file }],
  "folder.delete": [CHANGE, "Delete a folder; one with files in it only if recursive.", {
    path: file,
  }, { recursive: flag }],
});

export const SAVES = table("saves", {
  "save.list": [READ, "List a folder of the game's saves and user data. End the path with /.", {
    path: userPath,
  }],
  "save.read": [READ, "Read a save file, a stretch at a time.", { path: userPath }, {
    offset: count,
    max_bytes: count,
  }],
  "save.write": [CHANGE, "Write a save file.", { path: userPath, content: text }],
  "save.delete": [CHANGE, "Delete a save file.", { path: userPath }],
});
