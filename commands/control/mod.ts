import acknowledge from "./acknowledge.ts";
import cancel_orders from "./cancel_orders.ts";
import get_events from "./get_events.ts";
import get_journal from "./get_journal.ts";
import get_log from "./get_log.ts";
import get_problems from "./get_problems.ts";
import list_commands from "./list_commands.ts";
import resume from "./resume.ts";
import run_command from "./run_command.ts";
import status from "./status.ts";
import stop from "./stop.ts";
import use_game from "./use_game.ts";
import user_interact from "./user_interact.ts";

export default {
  status,
  list_commands,
  run_command,
  stop,
  user_interact,
  resume,
  cancel_orders,
  use_game,
  get_events,
  get_journal,
  get_log,
  get_problems,
  acknowledge,
};
