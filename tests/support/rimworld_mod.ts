import { join } from "node:path";
import { libGabTool, startGabpMod } from "./gabp_mod.ts";
import { noisyPng } from "./pictures.ts";

/** The mod's tools under `rimworld/`. Those without a behaviour below answer with their arguments. */
const NAMES = `
  get_game_info dpa_status dpa_patch_methods dpa_snapshot dpa_reset dpa_stop dpa_cleanup
  pause_game set_time_speed play_for step_game_ticks list_debug_action_roots
  list_debug_action_children search_debug_actions get_debug_action execute_debug_action
  set_debug_setting set_colonist_job_logging list_mods get_mod_configuration_status
  set_mod_enabled reorder_mod list_mod_settings_surfaces get_mod_settings update_mod_settings
  reload_mod_settings open_mod_settings get_designator_state set_god_mode
  list_architect_categories list_architect_designators select_architect_designator
  apply_architect_designator list_zones list_areas create_allowed_area select_allowed_area
  set_zone_target clear_area delete_area delete_zone get_cell_info get_cells_info
  find_random_cell_near flood_fill_cells get_ui_state list_main_tabs open_main_tab close_main_tab
  list_inspect_tabs open_inspect_tab get_ui_layout click_ui_target scroll_ui_target
  set_hover_target clear_hover_target press_accept list_languages press_cancel close_window
  open_window_by_type click_screen_target switch_language start_debug_game start_debug_game_ready
  go_to_main_menu list_colonists clear_selection select_pawn deselect_pawn set_draft
  get_selected_pawn_inventory_state get_selection_semantics list_selected_gizmos execute_gizmo
  list_messages list_letters open_letter dismiss_letter list_alerts activate_alert
  get_camera_state get_screen_targets get_map_target_info jump_camera_to_pawn jump_camera_to_cell
  move_camera zoom_camera set_camera_zoom frame_pawns frame_cell_rect screenshot_cell_rect
  take_screenshot list_saves spawn_thing save_game load_game load_game_ready open_context_menu
  right_click_cell click_cell drag_cell get_context_menu_options execute_context_menu_option
  close_context_menu`.trim().split(/\s+/);

/** RimBridgeServer answers every call with success, and puts the truth in the result. */
function wrapped(run) {
  return async (args, mod) => {
    const operation = { OperationId: "op_1", Status: 2, Success: true, Warnings: [], Error: null };
    try {
      const result = { ...await run(args, mod), operation };
      mod.emit("rimbridge.operation", { type: "operation.completed" });
      return result;
    } catch ({ message, code = "capability.failed" }) {
      mod.raise(message, { quietly: true });
      const failed = { ...operation, Status: 3, Success: false, Error: { Code: code } };
      return { success: false, message, exception: "at Verse.Thing.Tick()", operation: failed };
    }
  };
}

/** A stand-in for RimBridgeServer. Tests change `colony`, and replace what is in `behaviour`. */
export async function startRimWorld(options = {}) {
  const folder = Deno.makeTempDirSync({ prefix: "rimworld-" });
  const colony = { letters: [], paused: false };
  const behaviour = {
    "rimworld/list_letters": () => ({ totalCount: colony.letters.length, letters: colony.letters }),
    "rimworld/pause_game": ({ pause = true }) => ({ success: true, paused: colony.paused = pause }),
    "rimworld/take_screenshot"({ fileName }) {
      const path = join(folder, `${fileName}.png`);
      Deno.writeFileSync(path, noisyPng(8, 8));
      return { success: true, path };
    },
  };
  const parameters = {
    "rimworld/pause_game": { pause: ["Boolean", true] },
    "rimworld/select_pawn": { pawnName: ["String", null] },
    "rimworld/get_cell_info": { x: ["Int32"], z: ["Int32"] },
    "rimworld/load_game_ready": { saveName: ["String"], timeoutMs: ["Int32", 120_000] },
    "rimworld/update_mod_settings": { values: ["Dictionary`2"], mode: ["Mode", null] },
    "rimworld/frame_pawns": { ids: ["List`1", null] },
    "rimworld/take_screenshot": { fileName: ["String", null], includeTargets: ["Boolean", true] },
  };
  const bridge = ["ping", "list_logs", "wait_for_game_loaded", "run_lua", "compile_lua_file"];
  const tools = [...NAMES.map((it) => `rimworld/${it}`), ...bridge.map((it) => `rimbridge/${it}`)]
    .map((name) =>
      libGabTool(name, {
        description: `${name.split("/")[1].replaceAll("_", " ")} in RimWorld`,
        parameters: parameters[name],
        tags: /ping|list_logs|get_game_info/.test(name) ? ["diagnostic", "read-only"] : undefined,
        run: wrapped((args, mod) => behaviour[name]?.(args, mod) ?? { success: true, args }),
      })
    );
  const channels = ["system/status", "system/log", "rimbridge.operation", "rimbridge.log"];
  const mod = await startGabpMod({ tools, channels, ...options });
  return Object.assign(mod, {
    folder,
    colony,
    behaviour,
    /** What it writes into Player.log. */
    announcement: `[RimBridge] GABP server running standalone on port ${mod.port}\r\n` +
      `[RimBridge] Bridge token: ${mod.token}\r\n`,
    async [Symbol.asyncDispose]() {
      await mod.close();
      Deno.removeSync(folder, { recursive: true });
    },
  });
}
