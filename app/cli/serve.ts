import { parseArgs } from "node:util";
import { within } from "../../core/async.ts";
import { SharedConnection } from "../connection/shared.ts";
import { placeFromEnvironment } from "../environment.ts";
import { surviveStrayErrors, untilSignalled } from "./lifetime.ts";

export default async function serve(args: string[]): Promise<void> {
  parseArgs({ args });
  surviveStrayErrors();
  const connection = await SharedConnection.open(placeFromEnvironment(), { player: true });
  const role = connection.host ? "Serving" : "Attached to the Tagalong";
  console.log(`${role} on http://127.0.0.1:${connection.port}. Ctrl+C ends it.`);
  await untilSignalled();
  await within(1500, connection.close());
}
