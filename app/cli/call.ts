import { parseArgs } from "node:util";
import type { Report } from "../../commands/scripts/record_run.ts";
import { TagalongError } from "../../lib/errors.ts";
import { failed, type Reply } from "../../core/calls/reply.ts";
import { openConnection } from "../faces.ts";
import { readRequest, type Request } from "./call_request.ts";
import { AGENT_FLAGS, claimFrom } from "./claim.ts";
import { exitCodeOf } from "./exit_code.ts";
import { untilSignalled } from "./lifetime.ts";

const FLAGS = {
  ...AGENT_FLAGS,
  json: { type: "boolean" },
  game: { type: "string" },
  report: { type: "string" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];

export default async function call(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const reply = values.report === undefined
    ? await readRequest(positionals).then((request) => ask(request, values)).catch(failed)
    : await askAndReport(positionals, values, values.report).catch(failed);
  const { value = null, error, logs = [] } = reply;
  if (values.json) console.log("%s", JSON.stringify({ ok: !error, value, error, logs }));
  else show(reply);
  return error ? exitCodeOf(error.code) : 0;
}

/** Even a call that never started leaves a report, so that an older one cannot pass for it. */
async function askAndReport(words: string[], flags: Flags, file: string): Promise<Reply> {
  const reply = await readRequest(words)
    .then(({ name, args }) => ask({ name: "record_run", args: { name, arguments: args } }, flags))
    .catch(failed);
  const report = reply.value as Report | undefined ??
    { success: false, error: reply.error, ms: 0, steps: [], logs: [], game_log: [] };
  const { writeReport } = await import("./call_report.ts");
  writeReport(file, words[0] ?? "call", report);
  const { value, logs, steps } = report;
  const broken = steps.find(({ kind, error }) => kind === "assertion" && error)?.error;
  const error = report.error ??
    (broken ? { code: "failed" as const, message: broken } : undefined);
  return { text: reply.text, value, logs, error };
}

async function ask({ name, args }: Request, flags: Flags): Promise<Reply> {
  const connection = await openConnection({ ...claimFrom(flags), isBrief: true }, {
    expectGames: true,
  });
  const cancel = new AbortController();
  untilSignalled().then(() => {
    cancel.abort(new TagalongError("cancelled", "it was interrupted"));
    // A game that cannot cancel would otherwise keep the user waiting.
    untilSignalled().then(() => Deno.exit(exitCodeOf("cancelled")));
  });
  try {
    const options = { whole: true, game: flags.game, signal: cancel.signal };
    return await connection.call(name, args, options);
  } finally {
    await connection.close();
    await connection.finished();
  }
}

/** Only the result goes to standard output, so that it can be piped. */
function show({ value, error, logs = [] }: Reply): void {
  for (const line of logs) console.error("%s", line);
  if (error) console.error("%s", `[${error.code}] ${error.message}`);
  else if (typeof value === "string") console.log("%s", value);
  else console.log("%s", JSON.stringify(value ?? undefined, null, 2) ?? "done");
}
