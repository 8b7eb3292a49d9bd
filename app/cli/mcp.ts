import { serveStdio } from "@modelcontextprotocol/server/stdio";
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
  const clientLeft = new Promise<void>((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    process.stdout.once("error", () => resolve());
  });
  serveStdio(() => createSessionServer(connection));
  await Promise.race([clientLeft, untilSignalled()]);
  await within(1500, connection.close());
}
