import { parseArgs } from "node:util";
import { onAbort, within } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import { openConnection } from "../faces.ts";
import type { SharedConnection } from "../host/connection/shared.ts";
import { openOnDesktop } from "../dashboard/open.ts";
import { addressWithTicket, TICKET_MINUTES } from "../dashboard/passes.ts";
import { placeFromEnvironment } from "../home/place.ts";
import type { Host } from "../host/host.ts";
import { ensureToken } from "../home/tokens.ts";
import { surviveStrayErrors, untilSignalled } from "./lifetime.ts";

const OPTIONS = { demo: { type: "boolean" }, record: { type: "string" } } as const;

export default async function serve(args: string[], { openBrowser = false } = {}): Promise<void> {
  const { demo, record: path } = parseArgs({ args, options: OPTIONS }).values;
  surviveStrayErrors();
  const signalled = untilSignalled();
  const recorder = path === undefined ? undefined : await import("../../contingency/record.ts");
  const opened = Promise.withResolvers<SharedConnection>();

  function onHosting(host: Host): void {
    if (recorder) {
      onAbort(host.closing, recorder.record(host.services.core, path!));
      console.log(`Recording to ${path}.`);
    }
    // The demo game ends with the host that ran it, so each new host starts it again.
    if (demo) opened.promise.then(startDemo);
  }

  const place = placeFromEnvironment();
  const connection = await openConnection({ player: true }, { place, onHosting });
  opened.resolve(connection);
  const { host, port } = connection;
  const address = addressWithTicket(ensureToken(place.home), port);
  console.log([
    `${host ? "Serving" : "Attached to the Tagalong"} on http://127.0.0.1:${port}. Ctrl+C ends it.`,
    `Dashboard (opens once, within ${TICKET_MINUTES} minutes): ${address}`,
  ].join("\n"));
  if (recorder && !host) {
    console.error("Not recording yet: only the host can. It begins when the other Tagalong ends.");
  }
  if (demo && !host) await startDemo(connection);
  if (openBrowser) showDashboard(address);
  await signalled;
  await within(1500, connection.close());
  await Promise.race([connection.finished(), untilSignalled()]);
}

async function startDemo(connection: SharedConnection): Promise<void> {
  await connection.call("load_dashboard");
  const { error } = await connection.call("dashboard.start_demo");
  console.log(error ? `The demo game did not start: ${error.message}` : "The demo game is on.");
}

function showDashboard(address: string): void {
  try {
    openOnDesktop(address);
    console.log("Keep this window open while you play. You can minimize it.");
  } catch (error) {
    console.error(`${TagalongError.from(error).message}\nOpen the address above in a browser.`);
  }
}
