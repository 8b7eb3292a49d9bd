import get_game_state from "./get_game_state.ts";
import get_map_info from "./get_map_info.ts";
import query_position from "./query_position.ts";
import send_order from "./send_order.ts";

export default {
  get_game_state,
  get_map_info,
  query_position,
  send_order,
};
