import { delay, onAbort } from "../../lib/async.ts";
import { quote, refusal, TagalongError, unknownOutcome } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { Listeners } from "../../lib/listeners.ts";
import { noReply } from "../deadline.ts";
import { probe, type Runtime } from "./targets.ts";
import { type Address, exchange, type Reply } from "./wire.ts";

/** Who a request is for, which decides what a missing reply means. */
export interface Purpose {
  action: string;
  changes: boolean;
  signal?: AbortSignal;
}

/** The mod waits 60 s for its main thread with these, and 15 s with the rest. */
const SLOW = /^(get_scene_hierarchy|search_|list_text_elements|snapshot_|capture_screenshot)/;
const MARGIN_SECONDS = 5;
const KNOCK_MS = 2000;
const LATE = Symbol("no reply in time");

/** One run of one game. No request reaches another process, even one that takes over its port. */
export class GameProcess {
  /** Told when its frames stop, with the moment at which it has caught up or ended. */
  readonly froze: Listeners<[thawed: Promise<void>]> = new Listeners();
  #ended = new AbortController();
  #thawing = false;

  private constructor(
    readonly address: Address,
    readonly runtime: Runtime,
    readonly leastSeconds: number,
  ) {}

  /**
   * Holds an idle connection, which the mod never closes and which costs the game no frame time.
   * It ends with the process, so the port is trusted for exactly as long as it is that process's.
   */
  static async attach(address: Address, pid: number, leastSeconds: number): Promise<GameProcess> {
    const tether = await Deno.connect(address);
    const runtime = (await probe(address))?.runtime;
    if (runtime?.process_id !== pid) {
      tether.close();
      throw new TagalongError("no_game", `The game on port ${address.port} stopped answering.`);
    }
    const process = new GameProcess(address, runtime, leastSeconds);
    onAbort(process.ended, () => tether.close());
    tether.read(new Uint8Array(1)).catch(() => {}).then(() => process.end("the game has closed"));
    process.#knock();
    return process;
  }

  /** Its reason says why. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  end(why: string): void {
    this.#ended.abort(new Error(why));
  }

  /** The mod cannot withdraw a request, so only a read ends early when it is cancelled. */
  async request(method: string, params: Fields, purpose: Purpose): Promise<Fields> {
    const { action, changes, signal } = purpose;
    const connection = await this.#connect(action);
    if (signal?.aborted) {
      connection.close();
      throw signal.reason;
    }
    const reply = await this.#exchange(connection, method, params, changes ? undefined : signal)
      .catch((error) => {
        if (!changes && error instanceof TagalongError) throw error;
        throw noReply({ name: action, readOnly: !changes }, "failed", error.message);
      });
    if (reply.result) return reply.result;
    const { message, data } = reply.error!;
    if (message !== "main_thread_timeout") throw refusal(action, `${message} ${quote(data, 800)}`);
    if (!this.#thawing) this.froze.tell(this.#thaw());
    if (changes) {
      throw unknownOutcome(action, "the game is not running frames, and keeps the order");
    }
    const advice = "It is loading or hung; try again when it runs.";
    throw new TagalongError("game_frozen", `The game did not get to ${action}. ${advice}`);
  }

  /** A quitting game stops listening first, and must not be kept waiting by the idle connection. */
  async #knock(): Promise<void> {
    try {
      while (true) {
        await delay(KNOCK_MS, this.ended);
        (await this.#connect("a check")).close();
      }
    } catch {
      // It has ended.
    }
  }

  async #connect(action: string): Promise<Deno.Conn> {
    const connection = await Deno.connect(this.address)
      .catch(() => this.end("the mod stopped listening"));
    if (connection && !this.ended.aborted) return connection;
    connection?.close();
    throw new TagalongError("no_game", `${action} was not sent: ${this.ended.reason.message}.`);
  }

  async #exchange(
    connection: Deno.Conn,
    method: string,
    params: Fields,
    signal?: AbortSignal,
  ): Promise<Reply> {
    const seconds = Math.max((SLOW.test(method) ? 60 : 15) + MARGIN_SECONDS, this.leastSeconds);
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(LATE), seconds * 1000);
    const detach = [signal, this.ended].map((it) => onAbort(it, () => stop.abort(it!.reason)));
    try {
      return await exchange(connection, { method, params }, stop.signal);
    } catch (error) {
      if (error === LATE) return { error: { message: "main_thread_timeout" } };
      throw error;
    } finally {
      clearTimeout(timer);
      for (const it of detach) it();
    }
  }

  /** The main thread takes requests in turn, so an answered ping shows that the late ones ran. */
  async #thaw(): Promise<void> {
    this.#thawing = true;
    while (!this.ended.aborted) {
      try {
        if ((await this.#exchange(await this.#connect("ping"), "ping", {})).result) break;
      } catch {
        await delay(1000, this.ended).catch(() => {});
      }
    }
    this.#thawing = false;
  }
}
