import { delay } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Handler, HandlerContext } from "./handler.ts";
import { HALTED, type Runtime } from "./runtime.ts";

const START_MS = 30_000;
const START_POLL_MS = 100;

/** The actions that need both the editor and the running game. */
export const PLAYTESTS: Record<string, Handler> = {
  /** The editor answers before the game listens, whatever it is asked. */
  async game_start({ runtime_poll, wait_for_runtime, ...params }, context): Promise<Fields> {
    const earlier = context.session.runtime;
    const { status, target } = runtime_poll
      ? { status: "already_running" }
      : await context.run(params);
    const runtime_ready = wait_for_runtime !== false &&
      await gameListens(context, status ? undefined : earlier);
    return { status: status ?? "started", target, runtime_ready };
  },

  async game_stop(params, { run, session }): Promise<Fields> {
    const result = await run(params);
    if (result.was_running) await session.drop("runtime", "game_stop ended it");
    return result;
  },

  async debug_continue(params, { run, session }): Promise<Fields> {
    const result = await run(params);
    await session.runtime?.resumed();
    return result;
  },

  /** The editor reads the game's log from disk, so it has one when the game cannot answer. */
  async debugger_get_log(params, { run, session }): Promise<Fields> {
    const result = await run(params).catch((error) => {
      if (!session.editor || !["no_game", "game_frozen"].includes(error.code)) throw error;
      return run(params, { side: "editor" });
    });
    if (!Array.isArray(result.lines)) return result;
    // The game sends objects and the editor text, and one rule has to read both.
    return { ...result, lines: result.lines.map(asText) };
  },
};

/**
 * Waits for a game other than `earlier`, which was started outside the editor and is let go once
 * the new one is there. The game has been started by now, so a cancel only ends the wait.
 */
async function gameListens(
  { session, signal }: HandlerContext,
  earlier?: Runtime,
): Promise<boolean> {
  const deadline = performance.now() + START_MS;
  let wasActive = false;
  while (!session.runtime || session.runtime === earlier) {
    if (signal.aborted) return false;
    const { active, breaked } = await session.debugState();
    if (breaked) throw notReady(HALTED);
    if (wasActive && !active) throw notReady("it ended at once. debugger_get_log shows why");
    if (performance.now() > deadline) {
      throw notReady(
        "it takes no calls. Check editor_get_console and the autoload MCPRuntimeServer",
      );
    }
    wasActive ||= active === true;
    if (earlier && await session.project.newestRuntimePort() !== earlier.channel.port) {
      earlier.channel.close("a newer game has started");
    }
    session.reach("runtime");
    await delay(START_POLL_MS);
  }
  return true;
}

function asText(line: string | Fields): unknown {
  return typeof line === "string" ? line : line.message;
}

function notReady(why: string): TagalongError {
  return new TagalongError("failed", `The game was started, but ${why}.`);
}
