import { pathToFileURL } from "node:url";
import type { Ask, Extras, Resource, ResourceContent } from "../known_game.ts";
import { PROMPTS } from "./prompts.ts";

const JSON_TYPE = "application/json";

const RESOURCES: (Resource & { read(ask: Ask, path: string): Promise<unknown> })[] = [{
  uri: "godot://scene/{+path}",
  name: "scene",
  description: "A scene's tree of nodes, by its res:// path",
  mimeType: JSON_TYPE,
  read: (ask, file_path) => ask("scene_get_tree", { file_path, max_depth: 4 }),
}, {
  uri: "godot://script/{+path}",
  name: "script",
  description: "A script's source, by its res:// path",
  mimeType: "text/x-gdscript",
  read: async (ask, file_path) => (await ask("script_read", { file_path })).content,
}, {
  uri: "godot://project/info",
  name: "project-info",
  description: "The project's name, version and folder, and Godot's version",
  mimeType: JSON_TYPE,
  read: async (ask) => ({
    ...await ask("connection_status"),
    settings: (await ask("project_get_settings", { prefix: "application/config/" })).settings,
  }),
}, {
  uri: "godot://roots",
  name: "roots",
  description: "The project's folder",
  mimeType: JSON_TYPE,
  async read(ask): Promise<unknown> {
    const { project } = await ask("connection_status");
    return { roots: project ? [{ uri: pathToFileURL(String(project)), name: "Project" }] : [] };
  },
}];

/** Clients send paths both escaped and as typed, so a % that is no escape stays. */
function decoded(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes;
  }
}

export default {
  prompts: PROMPTS,
  resources: () => RESOURCES.map(({ read: _, ...resource }) => resource),

  async read(uri, ask): Promise<ResourceContent | undefined> {
    const [, start, path = ""] = /^(godot:\/\/(?:scene|script)\/)(.+)/.exec(uri) ?? [];
    const resource = RESOURCES.find((it) => it.uri === (start ? `${start}{+path}` : uri));
    if (!resource) return undefined;
    const value = await resource.read(
      ask,
      path.replace(/(%[\da-f]{2})+/gi, decoded).replace(/^(res:\/\/)?/, "res://"),
    );
    const { mimeType } = resource;
    return { mimeType, text: mimeType === JSON_TYPE ? JSON.stringify(value) : String(value) };
  },
} satisfies Extras;
