import { parseArgs } from "node:util";
import { onAbort, within } from "../../core/async.ts";
import { SharedConnection } from "../connection/shared.ts";
import { placeFromEnvironment } from "../environment.ts";
import type { Host } from "../host.ts";
import { surviveStrayErrors, untilSignalled } from "./lifetime.ts";

const OPTIONS = { record: { type: "string" } } as const;

export default async function serve(args: string[]): Promise<void> {
  const { record: path } = parseArgs({ args, options: OPTIONS }).values;
  surviveStrayErrors();
  const recorder = path === undefined ? undefined : await import("../../contingency/record.ts");
  function onHosting(host: Host): void {
    if (!recorder) return;
    onAbort(host.closing, recorder.record(host.parts.core, path!));
    console.log(`Recording to ${path}.`);
  }
  const place = placeFromEnvironment();
  const connection = await SharedConnection.open(place, { player: true }, { onHosting });
  const role = connection.host ? "Serving" : "Attached to the Tagalong";
  console.log(`${role} on http://127.0.0.1:${connection.port}. Ctrl+C ends it.`);
  if (recorder && !connection.host) {
    console.error("Not recording yet: only the host can. It begins when the other Tagalong ends.");
  }
  await untilSignalled();
  await within(1500, connection.close());
}
