import process from "node:process";
import { startBridge } from "./bridge.ts";
import { until } from "./time.ts";

/** The text of a command file whose `run` has this body, which begins on line 4. */
export function plugin(body, { top = "", fields = "" } = {}) {
  return `import { command, z } from "tagalong"; ${top}
export default command({ description: "A test.", ${fields}
  async run(args, { game, call, waitFor, log, progress, assert, signal }) {
${body}
} });
`;
}

/** A bridge whose commands folder holds `commands`, each of which has loaded or failed to. */
export async function startWithPlugins(commands, { files, ...options } = {}) {
  const inFolder = Object.entries(commands).map(([name, text]) => [`commands/${name}`, text]);
  const bridge = startBridge({ files: { ...Object.fromEntries(inFolder), ...files }, ...options });
  const isLoading = ({ description }) => /is loading/.test(description);
  // Each plugin that fails takes a process of its own, and those start slowly on a busy computer.
  await until(() => !bridge.core.commands.all.some(isLoading), { seconds: 120 });
  return { ...bridge, problems: () => bridge.host.services.bridge.scripts.problems.join("\n") };
}

/** A process that has ended, and that nobody has reaped, has an empty command line. */
export function isRunning(pid) {
  if (Deno.build.os === "linux") return commandLineOf(pid) !== "";
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function commandLineOf(pid) {
  try {
    return Deno.readTextFileSync(`/proc/${pid}/cmdline`);
  } catch {
    return "";
  }
}
