/** What built-in commands ask of a game, so that a rule that it could never obey is refused. */

const SAME_NAME = [
  "create_ai_player",
  "destroy_ai_player",
  "move_to",
  "follow",
  "jump",
  "wait",
  "sleep",
  "use_item",
  "drop_item",
  "pick_up_item",
  "heal_ai",
  "say",
  "search_blocks",
  "get_nearby_items",
  "screenshot",
];

/** For each command, the actions of which a game must have one. */
export const ACTIONS_NEEDED: Map<string, string[]> = new Map([
  ...SAME_NAME.map((name): [string, string[]] => [name, [name]]),
  ["move_to_player", ["move_to_player", "move_to"]],
  ["get_map_info", ["scan"]],
  ["query_position", ["scan"]],
]);

/** The commands that run whatever they are told to: the keys of its name, and of its arguments. */
export const RELAYS: Map<string, [name: string, args: string]> = new Map([
  ["send_order", ["action", "parameters"]],
  ["run_command", ["name", "arguments"]],
  ["record_run", ["name", "arguments"]],
]);
