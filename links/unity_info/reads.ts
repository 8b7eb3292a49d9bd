import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Ask, Handler } from "./handler.ts";

/** The mod matches only full type names; these are where the usual short ones live. */
const NAMESPACES = ["UnityEngine", "UnityEngine.UI", "TMPro"];

/** The reads that would mislead if the mod's answer were passed on as it is. */
export const READS: Record<string, Handler> = {
  get_scene_hierarchy: sceneTree("get_scene_hierarchy"),
  snapshot_scene: sceneTree("snapshot_scene"),
  find_gameobjects_by_name: (params, { ask }) =>
    search(ask, "find_gameobjects_by_name", { limit: 200, ...params }),
  list_text_elements: texts("list_text_elements"),
  search_text: texts("search_text"),

  async search_component_fields(params, { ask }): Promise<Fields> {
    const method = "search_component_fields";
    const [written, ...others] = fullNames(String(params.component_type ?? ""));
    const found = await search(ask, method, { limit: 200, ...params, component_type: written });
    for (const component_type of found.count === 0 ? others : []) {
      const other = await search(ask, method, { limit: 200, ...params, component_type });
      if (other.count) return other;
    }
    return found;
  },
};

/** Asked for a scene that is not loaded, the mod answers with the active one. */
function sceneTree(method: string): Handler {
  return async (params, { ask }) => {
    const result = await ask(method, params);
    const scene = (result.scene ?? {}) as Fields;
    const { scene_name: name = scene.name, scene_handle: handle = scene.handle } = result;
    const wanted = params.scene_name || params.scene_handle;
    if (wanted === undefined || wanted === name || params.scene_handle === handle) return result;
    throw noSuchScene(wanted, await sceneNames(ask));
  };
}

function texts(method: string): Handler {
  return ({ component_types_csv: csv = "", ...params }, { ask }) => {
    const types = String(csv).split(",").map((type) => type.trim()).filter(Boolean);
    const component_types = types.length ? types.flatMap(fullNames) : ["*"];
    return search(ask, method, { limit: 500, ...params, component_types });
  };
}

function fullNames(type: string): string[] {
  return /^\w+$/.test(type) ? [type, ...NAMESPACES.map((space) => `${space}.${type}`)] : [type];
}

/** The mod neither says that it stopped at the limit, nor why it found nothing. */
async function search(ask: Ask, method: string, params: Fields): Promise<Fields> {
  const result = await ask(method, params);
  if (result.count === params.limit) {
    return { note: `Stopped at the limit of ${params.limit}; there may be more.`, ...result };
  }
  if (result.count !== 0) return result;
  if (params.scene_name && params.scene_name !== "DontDestroyOnLoad") {
    const names = await sceneNames(ask);
    if (!names.includes(String(params.scene_name))) throw noSuchScene(params.scene_name, names);
  }
  if (params.match_mode !== "regex") return result;
  return { ...result, note: "A pattern that .NET cannot compile also matches nothing." };
}

async function sceneNames(ask: Ask): Promise<string[]> {
  const { items } = await ask("list_scenes");
  return (items as Fields[]).map(({ name }) => String(name));
}

function noSuchScene(wanted: unknown, names: string[]): TagalongError {
  const hint = didYouMean(String(wanted), names) || ` Loaded: ${quote(names, 500)}.`;
  return new TagalongError("bad_arguments", `No loaded scene is ${quote(wanted)}.${hint}`);
}
