/** `tagalong check-mod`: takes the bridge's place, and tries a mod on each rule of the protocol. */
import { TagalongError } from "../../lib/errors.ts";
import type { Finding } from "../setup/finding.ts";
import { listen, type Listening } from "../host/http/listen.ts";
import { checkCancel } from "./cancel.ts";
import { checkActions } from "./declarations.ts";
import * as delivery from "./delivery.ts";
import { Examiner, Silence } from "./examiner.ts";
import * as orders from "./orders.ts";
import { type Check, fault, note, type Remark } from "./remark.ts";
import { checkSharedActions, checkState } from "./shared_names.ts";

export interface CheckOptions {
  port: number;
  /** Whether actions that change the game may run. */
  changes?: boolean;
  /** How long a mod may take to appear. */
  waitSeconds?: number;
}

/** Subject, what passing means, and the check. */
const CHECKS: [string, string, Check][] = [
  ["hello", "It takes the epoch and greets first.", delivery.checkHello],
  ["actions", "Their names and schemas are sound.", checkActions],
  ["shared actions", "Those that it has fit the built-in commands.", checkSharedActions],
  ["heartbeat", "It posts while idle.", delivery.checkHeartbeat],
  ["unknown action", "It fails the order and says why.", orders.checkUnknownAction],
  ["unknown type", "It ignores the message and reads on.", orders.checkUnknownType],
  ["late cancel", "It ignores a cancel for an order that has ended.", orders.checkLateCancel],
  ["redelivery", "An order that arrives twice runs once.", delivery.checkRedelivery],
  ["failed poll", "It pauses and polls again.", delivery.checkFailedPoll],
  ["failed POST", "It repeats the lines, numbers unchanged.", delivery.checkFailedPost],
  ["new epoch", "It starts afresh, and ignores the old epoch's replies.", delivery.checkNewEpoch],
  ["cancel", "A running order outlives an epoch, and ends when cancelled.", checkCancel],
  // Last, since the check above may have made the companion that they look from.
  ["reads", "Each that was tried has an answer of the right shape.", orders.checkReads],
];

export async function* checkMod(options: CheckOptions): AsyncGenerator<Finding> {
  const { port, changes = false, waitSeconds = 60 } = options;
  const mod = new Examiner(changes);
  let server: Listening;
  try {
    server = listen(port, undefined, (request) => mod.endpoint.handle(request));
  } catch (error) {
    if (TagalongError.from(error).code !== "port_in_use") throw error;
    const fix = "Close Tagalong and your AI clients, or set TAGALONG_PORT and the mod to another.";
    return yield { subject: "port", ...fault(`${port} is taken.`), fix };
  }
  try {
    const waiting = `Waiting ${waitSeconds} s for a mod at http://127.0.0.1:${server.port}.`;
    yield { subject: "port", ...note(waiting) };
    const { endpoint } = mod;
    await endpoint.until(() => endpoint.game ?? endpoint.faults.size, waitSeconds * 1000);
    if (endpoint.game) yield* examine(mod);
    else if (!endpoint.faults.size) endpoint.faults.add("None came. Is the mod set to this port?");
    yield* findings("requests", "Each is well formed.", [...endpoint.faults].map(fault));
  } finally {
    mod.endpoint.close();
    await server.close();
  }
}

async function* examine(mod: Examiner): AsyncGenerator<Finding> {
  for (const [subject, passed, check] of CHECKS) {
    const remarks: Remark[] = [];
    try {
      for await (const remark of check(mod)) remarks.push(remark);
      yield* findings(subject, passed, remarks);
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
      const rest = note("The checks that depend on this were not run.");
      yield* findings(subject, passed, [...remarks, fault(error.message), rest]);
      break;
    }
  }
  const { faults, hello } = mod.transcript;
  if (hello) yield* findings("state", "Its names are declared and fit.", [...checkState(mod)]);
  if (!hello && !faults.size) return;
  yield* findings("messages", "Each is valid and numbered in order.", [...faults].map(fault));
}

function findings(subject: string, passed: string, remarks: Remark[]): Finding[] {
  if (!remarks.length) return [{ subject, verdict: "ok", text: passed }];
  return remarks.map((remark) => ({ subject, ...remark }));
}
