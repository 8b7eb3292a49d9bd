import record_run from "./record_run.ts";
import run_script from "./run_script.ts";
import save_command from "./save_command.ts";

export default { run_script, save_command, record_run };
