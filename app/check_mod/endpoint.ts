import { within } from "../../lib/async.ts";
import { quote } from "../../lib/errors.ts";
import { Listeners } from "../../lib/listeners.ts";
import { toLine } from "../../links/long_poll/envelope.ts";
import { HeldPoll } from "../../links/long_poll/held_poll.ts";
import { hasForeignHost, isFromWebPage, readBody, refuse } from "../host/http/guard.ts";
import { Transcript } from "./transcript.ts";

/** Answers a request in the endpoint's place, or returns nothing to let it through. */
type Trap = (body: string) => Promise<Response | undefined> | Response | undefined;

/** The bridge's side of HTTP for one mod, with every reply under a check's control. */
export class Endpoint {
  /** The id of the first mod to come. */
  game?: string;
  epoch: string = newEpoch();
  ack = 0;
  /** The latest poll of this epoch. */
  poll?: HeldPoll;
  /** When each POST of this epoch was taken. */
  postedAt: number[] = [];
  traps: { poll?: Trap; message?: Trap } = {};
  readonly transcript: Transcript = new Transcript();
  readonly faults: Set<string> = new Set();
  #polls: HeldPoll[] = [];
  #posting = 0;
  #changed = new Listeners();
  #closed = false;

  async handle(request: Request): Promise<Response> {
    try {
      return this.#closed ? refuse(503, "The check is over.") : await this.#route(request);
    } finally {
      this.#changed.tell();
    }
  }

  /** The first truthy value of `test`, tried after each request, or undefined after `ms`. */
  async until<T>(test: () => T, ms: number): Promise<T | undefined> {
    const { promise, resolve } = Promise.withResolvers<T>();
    const look = (value = test()): void => void (value && resolve(value));
    const detach = this.#changed.add(look);
    look();
    return await within(ms, promise).finally(detach);
  }

  /** Forgets the mod, as a new host would. A poll that is open stays so. */
  restart(): void {
    Object.assign(this, { epoch: newEpoch(), ack: 0, poll: undefined, postedAt: [] });
    this.transcript.restart();
  }

  close(): void {
    this.#closed = true;
    for (const poll of this.#polls) poll.answer("");
  }

  async #route(request: Request): Promise<Response> {
    const url = URL.parse(request.url);
    if (!url || hasForeignHost(url) || isFromWebPage(request, url, false)) {
      return this.#reject(403, "Send no Origin, no Sec-Fetch-Site, and only a loopback Host.");
    }
    const route = `${request.method} /${url.pathname.split("/").at(-1)}`;
    const query = url.searchParams;
    const game = query.get("game");
    if (route === "GET /health") return Response.json({ status: "ok", name: "check-mod" });
    if (route !== "GET /poll" && route !== "POST /message") {
      // Without a game it may be no mod at all, but another Tagalong that looks for its host.
      if (!game) return refuse(404, "not found");
      return this.#reject(404, `${quote(route)} is neither GET /poll nor POST /message.`);
    }
    if (!game) return this.#reject(400, `${route} has no "game" parameter.`);
    if ((this.game ??= game) !== game) {
      return this.#reject(503, 'A second "game" id came. Pick one a run, and run only one mod.');
    }
    const body = request.method === "POST" ? await readBody(request) : "";
    if (body instanceof Response) {
      return this.#reject(body.status, `A POST was refused: ${(await body.json()).error}`);
    }
    if (query.get("epoch") !== this.epoch) {
      return new Response(toLine({ type: "epoch", data: { epoch: this.epoch } }));
    }
    const ack = query.get("ack") ?? "";
    if (/^\d+$/.test(ack)) this.ack = Math.max(this.ack, Number(ack));
    else this.faults.add(`${route} has no whole number as "ack".`);
    return request.method === "POST" ? this.#take(body) : this.#hold(query, request.signal);
  }

  async #hold(query: URLSearchParams, signal: AbortSignal): Promise<Response> {
    const trapped = await this.traps.poll?.("");
    if (trapped) return trapped;
    if (this.poll?.open) this.poll.answer("");
    const poll = this.poll = new HeldPoll(Math.min(Number(query.get("timeout") ?? 25), 25), signal);
    this.#polls.push(poll);
    if (this.#closed) poll.answer("");
    this.#changed.tell();
    return new Response(await poll.reply);
  }

  async #take(body: string): Promise<Response> {
    if (this.#posting++) this.faults.add("Two POSTs were in flight at once, which loses lines.");
    const trapped = await this.traps.message?.(body);
    this.#posting--;
    if (trapped) return trapped;
    this.postedAt.push(performance.now());
    const skipped = this.transcript.read(body);
    return Response.json(skipped.length ? { ok: true, skipped } : { ok: true });
  }

  #reject(status: number, why: string): Response {
    this.faults.add(why);
    return refuse(status, why);
  }
}

function newEpoch(): string {
  return crypto.randomUUID().slice(0, 8);
}
