import { parseArgs } from "node:util";
import { TagalongError } from "../../core/errors.ts";
import { failed, type Reply } from "../../core/reply.ts";
import { SharedConnection } from "../connection/shared.ts";
import { placeFromEnvironment } from "../environment.ts";
import { readRequest } from "./call_request.ts";
import { AGENT_FLAGS, claimFrom } from "./claim.ts";
import { exitCodeOf } from "./exit_code.ts";
import { untilSignalled } from "./lifetime.ts";

const FLAGS = {
  ...AGENT_FLAGS,
  json: { type: "boolean" },
  game: { type: "string" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof FLAGS }>>["values"];

export default async function call(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const reply = await ask(positionals, values).catch(failed);
  const { value = null, error, logs = [] } = reply;
  if (values.json) console.log("%s", JSON.stringify({ ok: !error, value, error, logs }));
  else show(reply);
  return error ? exitCodeOf(error.code) : 0;
}

async function ask(words: string[], flags: Flags): Promise<Reply> {
  const { name, args } = await readRequest(words);
  const connection = await SharedConnection.open(placeFromEnvironment(), claimFrom(flags), {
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
  }
}

/** Only the result goes to standard output, so that it can be piped. */
function show({ value, error, logs = [] }: Reply): void {
  for (const line of logs) console.error("%s", line);
  if (error) console.error("%s", `[${error.code}] ${error.message}`);
  else if (typeof value === "string") console.log("%s", value);
  else console.log("%s", JSON.stringify(value ?? undefined, null, 2) ?? "done");
}
