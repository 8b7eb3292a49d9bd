import create_ai_player from "./create_ai_player.ts";
import destroy_ai_player from "./destroy_ai_player.ts";
import drop_item from "./drop_item.ts";
import follow from "./follow.ts";
import heal_ai from "./heal_ai.ts";
import jump from "./jump.ts";
import move_to from "./move_to.ts";
import move_to_player from "./move_to_player.ts";
import pick_up_item from "./pick_up_item.ts";
import say from "./say.ts";
import sleep from "./sleep.ts";
import use_item from "./use_item.ts";
import wait from "./wait.ts";

export default {
  create_ai_player,
  destroy_ai_player,
  move_to,
  move_to_player,
  follow,
  jump,
  wait,
  sleep,
  use_item,
  pick_up_item,
  drop_item,
  heal_ai,
  say,
};
