import { z } from "tagalong";
import type { TraceEntry } from "../../core/calls/command.ts";
import { clip, type ErrorCode, quote, TagalongError } from "../../lib/errors.ts";
import { isFields } from "../../lib/json.ts";
import { LIMITS } from "../../lib/limits.ts";
import { bridgeCommand } from "../bridge.ts";
import { seesGameWords } from "../../core/access/fog.ts";

/** All that happened in one call. */
export interface Report {
  /** True when the call ended well and every assertion held, even one whose error was caught. */
  success: boolean;
  value?: unknown;
  error?: { code: ErrorCode; message: string };
  ms: number;
  steps: TraceEntry[];
  logs: string[];
  /** What the game logged meanwhile. */
  game_log: { level: string; message: string }[];
  /** How many steps and log lines did not fit. */
  omitted?: number;
}

/** A report must fit in one message to an attached process, along with the call's result. */
const ROOM = LIMITS.bodyBytes / 2;
const LONGEST_VALUE = 2000;

export default bridgeCommand({
  description: "Run a command, and return its steps, assertions and logs as well as its result.",
  input: { name: z.string(), arguments: z.record(z.string(), z.unknown()).optional() },
  listed: false,
  // What it runs is checked in its own right.
  needs: "nothing",
  relays: { name: "name", arguments: "arguments" },
  filtersFog: true,
  async run({ name, arguments: args }, { bridge: { core }, caller, scope }): Promise<Report> {
    const steps: TraceEntry[] = [];
    const logs: string[] = [];
    let room = ROOM;
    let omitted = 0;
    let firstFailure: TraceEntry | undefined;
    function keep<T>(list: T[], entry: T): void {
      const size = JSON.stringify(entry).length;
      if (size > room && entry !== firstFailure) return void omitted++;
      room -= size;
      list.push(entry);
    }
    function trace({ args, result, ...rest }: TraceEntry): void {
      const step = { ...rest, args: brief(args), result: brief(result) };
      if (step.kind === "assertion" && step.error) firstFailure ??= step;
      keep(steps, step);
    }

    const cursors = new Map(core.games.all.map((game) => [game, game.log.latest]));
    const start = performance.now();
    const log = (line: string): void => keep(logs, clip(line, LONGEST_VALUE));
    const outcome: Pick<Report, "value" | "error"> = await core
      .dispatch(name, args, { ...scope, trace, log })
      .then((value) => ({ value }), (thrown) => {
        const { code, message } = TagalongError.from(thrown);
        return { error: { code, message } };
      });
    // A game that crashed during the call has gone, yet its log is the one most wanted.
    const game = core.games.peek(caller, scope.game) ??
      [...cursors.keys()].find((it) => it.name === (scope.game ?? caller.game));
    const visible = game && seesGameWords(caller) && caller.seesGame(game.name) &&
      caller.seesCommand("get_log");
    return {
      success: !outcome.error && !firstFailure,
      ...outcome,
      ms: performance.now() - start,
      steps,
      logs,
      game_log: visible ? game.log.after(cursors.get(game) ?? 0) : [],
      omitted: omitted || undefined,
    };
  },
});

/** A long value as the start of its JSON. Pictures stay whole. */
function brief(value: unknown): unknown {
  if (isFields(value) && isFields(value.image)) return value;
  const isLong = (JSON.stringify(value)?.length ?? 0) > LONGEST_VALUE;
  return isLong ? quote(value, LONGEST_VALUE) : value;
}
