import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import process from "node:process";
import { parseArgs } from "node:util";
import { within } from "../../core/async.ts";
import { SharedConnection } from "../connection/shared.ts";
import { placeFromEnvironment } from "../environment.ts";
import { createSessionServer } from "../mcp/server.ts";
import { AGENT_FLAGS, claimFrom } from "./claim.ts";
import { surviveStrayErrors, untilSignalled } from "./lifetime.ts";

export default async function mcp(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: AGENT_FLAGS });
  // Anything on stdout but JSON-RPC would break the client.
  console.log = console.info = console.debug = console.error;
  surviveStrayErrors();
  const connection = await SharedConnection.open(placeFromEnvironment(), claimFrom(values));
  const transport = new StdioServerTransport(process.stdin, process.stdout);
  const onerror = ({ message }: Error): void => console.error(message);
  serveStdio(() => createSessionServer(connection), { transport, onerror });
  const clientLeft = new Promise<void>((resolve) => {
    // The SDK also closes on an overlong line, after which the client would wait for ever.
    const { onclose } = transport;
    transport.onclose = () => resolve(onclose?.());
    process.stdin.once("end", resolve).once("close", resolve);
    process.stdout.once("error", () => resolve());
  });
  await Promise.race([clientLeft, untilSignalled()]);
  await within(1500, connection.close());
}
