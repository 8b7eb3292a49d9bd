import type { ErrorCode } from "../../lib/errors.ts";

const EXIT_CODES: Partial<Record<ErrorCode, number>> = {
  bad_arguments: 2,
  bad_file: 2,
  unknown_command: 2,
  unsupported: 2,
  no_game: 3,
  several_games: 3,
  game_frozen: 3,
  port_in_use: 3,
  forbidden: 4,
  not_your_turn: 4,
  attention: 4,
  stopped: 4,
  timeout: 5,
  unknown_outcome: 5,
  cancelled: 6,
};

/** 1: it ran and failed; 2: bad input; 3: no game to ask; 4: not allowed; 5: no answer; 6: cancelled. */
export function exitCodeOf(code: ErrorCode): number {
  return EXIT_CODES[code] ?? 1;
}
