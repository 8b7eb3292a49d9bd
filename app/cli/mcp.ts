import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import process from "node:process";
import { Writable } from "node:stream";
import { parseArgs } from "node:util";
import { within } from "../../lib/async.ts";
import { openConnection } from "../faces.ts";
import { createSessionServer } from "../mcp/server.ts";
import { AGENT_FLAGS, claimFrom } from "./claim.ts";
import { surviveStrayErrors, untilSignalled } from "./lifetime.ts";

export default async function mcp(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: AGENT_FLAGS });
  // Anything on stdout but JSON-RPC would break the client.
  console.log = console.info = console.debug = console.error;
  surviveStrayErrors();
  const connection = await openConnection({
    ...claimFrom(values),
    client: { id: crypto.randomUUID() },
  });
  // `process.stdout` blocks, so a client that hung would take the games and rules with it.
  const output = Writable.fromWeb(Deno.stdout.writable).setMaxListeners(0);
  const transport = new StdioServerTransport(process.stdin, output);
  serveStdio(() => createSessionServer(connection), { transport });
  const clientLeft = new Promise<void>((resolve) => {
    // It closes with either pipe, and on an overlong line, whose error comes just before.
    const { onclose } = transport;
    let last: Error | undefined;
    transport.onerror = (error) => last = error;
    transport.onclose = () => {
      if (last && !process.stdin.readableEnded) console.error(last.message);
      resolve(onclose?.());
    };
  });
  await Promise.race([clientLeft, untilSignalled()]);
  await within(1500, connection.close().then(() => new Promise((done) => output.end(done))));
  await Promise.race([connection.finished(), untilSignalled()]);
}
