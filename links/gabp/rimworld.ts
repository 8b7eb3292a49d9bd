/** What RimBridgeServer does not say about its own tools. */
import type { Watch } from "../../core/games/link.ts";
import type { Action } from "../../core/games/action.ts";

/** It tags only its diagnostics as read-only. A name is no proof, so these are listed. */
const READS = new Set(
  `wait_for_operation get_script_reference get_lua_reference compile_lua compile_lua_file
  dpa_status dpa_snapshot list_debug_action_roots list_debug_action_children search_debug_actions
  get_debug_action list_mods get_mod_configuration_status list_mod_settings_surfaces
  get_mod_settings get_designator_state list_architect_categories list_architect_designators
  list_zones list_areas get_cell_info get_cells_info find_random_cell_near flood_fill_cells
  get_ui_state list_main_tabs list_inspect_tabs get_ui_layout list_languages list_colonists
  get_selected_pawn_inventory_state get_selection_semantics list_selected_gizmos list_messages
  list_letters list_alerts get_camera_state get_screen_targets get_map_target_info list_saves
  get_context_menu_options take_screenshot`.split(/\s+/),
);

/** The first that matches wins. */
const GROUPS = Object.entries({
  scripting: /_script|_lua/,
  profiling: /^dpa_/,
  diagnostics: /^ping$|^wait_for_|_operation|capabilit|_logs$|^get_(bridge_status|game_info)$/,
  time: /^(pause_game|set_time_speed|play_for|step_game_ticks)$/,
  saves: /^(save_game|load_game|list_saves|start_debug_game|go_to_main_menu)/,
  debug: /_debug_|job_logging|god_mode|^spawn_thing$/,
  mods: /_mods?(_|$)/,
  camera: /camera|screenshot|^frame_/,
  clicks: /context_menu|(click|drag)_cell$/,
  notifications: /letter|alert|messages/,
  colonists: /colonist|pawn|selection|draft|gizmo/,
  map: /architect|designator|zone|area|cell|map_/,
  ui: /_ui_|_tabs?$|window|hover|^press_|language|screen_/,
});

/** A player's words, for searches, where the mod's description has only the game's own. */
export const NOTES: Record<string, string> = {
  "rimworld/apply_architect_designator": "(Build walls and furniture, mine, harvest, make zones.)",
};

/** Reads of what the mod sends no events for. None of them throws while no colony is loaded. */
export const WATCHES: Record<string, Watch> = {
  game: { action: "rimworld_get_game_info" },
  colonists: { action: "rimworld_list_colonists" },
  letters: { action: "rimworld_list_letters" },
  alerts: { action: "rimworld_list_alerts" },
};

export const TAKE_SCREENSHOT = "rimworld/take_screenshot";

/** The tools that answer with the path of a picture. */
export const PICTURE_TOOLS = [TAKE_SCREENSHOT, "rimworld/screenshot_cell_rect"];

/** Sent for every call, ours too, so a rule on it would set itself off. Faults raise attention. */
export const ECHO_CHANNEL = "rimbridge.operation";

export function knownTraits(tool: string): Partial<Action> {
  const name = /^rim(?:world|bridge)\/(.+)/.exec(tool)?.[1];
  if (!name) return {};
  return {
    group: GROUPS.find(([, pattern]) => pattern.test(name))?.[0],
    readOnly: READS.has(name),
    // It only waits, but can be told to pause the game.
    concurrent: name === "wait_for_game_loaded",
    // It opens any file, and its errors quote what it read.
    dangerous: name === "compile_lua_file",
  };
}
