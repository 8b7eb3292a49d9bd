/** Checks that nothing is lost or repeated when requests fail and hosts change. */
import { delay } from "../../lib/async.ts";
import { refuse } from "../host/http/guard.ts";
import { type Examiner, HEARTBEAT_MS, PATIENCE_MS, Silence } from "./examiner.ts";
import { fault, note, type Remark } from "./remark.ts";

const OUTAGE_MS = 300;
const MAX_RETRIES = 30;

const failure = (): Response => refuse(500, "check-mod fails this request on purpose.");

export async function* checkHello(mod: Examiner): AsyncGenerator<Remark> {
  const { transcript } = mod;
  await mod.expect(
    () => transcript.greeted || transcript.faults.size,
    "None came. Take the epoch from the first reply, and POST a hello under it.",
  );
  if (!transcript.hello) throw new Silence("The first message is not a valid hello.");
  if (!transcript.hello.actions?.length) yield note("It declares no actions.");
}

export async function* checkHeartbeat({ endpoint }: Examiner): AsyncGenerator<Remark> {
  const beating = (): boolean => {
    const [first, , third] = endpoint.postedAt.slice(-3);
    return third - first < 2 * HEARTBEAT_MS;
  };
  if (await endpoint.until(beating, PATIENCE_MS)) return;
  yield fault(
    "POST once a second, an empty state_update if need be, or the game counts as frozen.",
  );
}

export async function* checkRedelivery(mod: Examiner): AsyncGenerator<Remark> {
  const order = mod.order();
  await mod.run(order);
  await mod.answerPoll(order);
  await mod.settle();
  if (mod.results(order).length > 1) {
    yield fault('An order ran twice. Drop each line whose "seq" is not above "ack".');
  }
}

export async function* checkFailedPoll(mod: Examiner): AsyncGenerator<Remark> {
  const { endpoint } = mod;
  let tries = 0;
  await mod.answerPoll();
  endpoint.traps.poll = () => (tries++, failure());
  await mod.expect(() => tries, "No poll followed one that was answered with an empty body.");
  await delay(OUTAGE_MS);
  endpoint.traps = {};
  if (tries > MAX_RETRIES) yield fault(`It tried ${tries} times in ${OUTAGE_MS} ms. Pause first.`);
  await mod.expect(() => endpoint.poll?.open, "No poll followed one that failed.");
}

export async function* checkFailedPost(mod: Examiner): AsyncGenerator<Remark> {
  const { endpoint } = mod;
  const order = mod.order();
  let refused: string | undefined;
  const lines: string[] = [];
  endpoint.traps.message = async (body) => {
    if (refused) return void lines.push(...body.split("\n"));
    if (!body.includes(`"${order.data.id}"`)) return;
    refused = body;
    // Long enough for a heartbeat that does not wait its turn to show itself.
    await delay(HEARTBEAT_MS);
    return failure();
  };
  await mod.send(order);
  await mod.expect(() => refused, "An order got no order_result.");
  const repeated = await endpoint.until(() => mod.results(order)[0], HEARTBEAT_MS + PATIENCE_MS);
  endpoint.traps = {};
  if (!repeated) return yield fault("A result was lost. Repeat a POST until it gets a 200.");
  const again = new Set(lines.map(numberAndType));
  if (refused!.split("\n").map(numberAndType).some((line) => line && !again.has(line))) {
    yield fault('Its lines came back changed. Repeat each with its "seq", or some count twice.');
  }
}

function numberAndType(line: string): string | undefined {
  try {
    const { seq, type } = JSON.parse(line);
    return `${seq} ${type}`;
  } catch {
    // The transcript reports it.
    return undefined;
  }
}

export async function* checkNewEpoch(mod: Examiner): AsyncGenerator<Remark> {
  const hadState = Object.keys(mod.transcript.states.at(-1)!).length > 0;
  const stale = { ...mod.order(), seq: 1000 };
  const { state } = await mod.restart(stale);
  if (hadState && !Object.keys(state ?? {}).length) {
    yield fault("The second hello has no state. Each hello carries all of it.");
  }
  await mod.expect(() => mod.endpoint.poll?.open, "No poll came under the new epoch.");
  if (mod.endpoint.ack !== stale.seq) await mod.settle();
  if (mod.endpoint.ack === stale.seq || mod.results(stale).length) {
    throw new Silence("It took an order from the reply to a poll of the old epoch. Ignore those.");
  }
}
