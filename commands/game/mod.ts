import get_game_state from "./get_game_state.ts";
import get_map_info from "./get_map_info.ts";
import get_nearby_items from "./get_nearby_items.ts";
import query_position from "./query_position.ts";
import screenshot from "./screenshot.ts";
import search_blocks from "./search_blocks.ts";
import send_order from "./send_order.ts";

export default {
  get_game_state,
  get_map_info,
  query_position,
  search_blocks,
  get_nearby_items,
  screenshot,
  send_order,
};
